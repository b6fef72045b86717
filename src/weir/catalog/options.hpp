// What a catalog is built from: the servers' tools, and the user's and the host's choices. Plain data.
// Wherever tools are named by globs, a glob may match the original name, `SERVER_TOOL` or the exposed name.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/search/select.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

struct Source {
  /// Unique among the sources.
  std::string server;
  /// The array of the server's own Tool objects; absent if there is none.
  json::Document tools;
  std::string instructions;
  /// Why the server is unavailable, for the model; empty if it is available.
  std::string failure;
};

/// From the mildest to the strictest.
enum class Mode { automatic, full, lean, merged, search };

/// From the safest to the least safe. A tool that says nothing of itself is risky.
enum class Risk { read, write, risky };

std::string_view to_string(Mode mode);
std::string_view to_string(Risk risk);
std::optional<Mode> parse_mode(std::string_view name);
std::optional<Risk> parse_risk(std::string_view name);

using Globs = std::vector<std::string>;

/// An empty `allow` allows everything, and `deny` wins.
struct Filter {
  Globs allow;
  Globs deny;
};

/// Which of weir's own arguments a tool takes beside its own.
struct ViewArguments {
  bool fields = false;
  bool sql = false;
  bool tail_lines = false;
};

/// Every override that matches a tool applies, in order.
struct Override {
  /// A glob.
  std::string tool;
  /// Empty for any server.
  std::string server;
  /// Listed as it is in every mode.
  std::optional<std::string> description;
  std::optional<Risk> risk;
  /// Always listed, under its own name.
  bool pinned = false;
  /// Its results are never shaped, so it keeps its `outputSchema`.
  bool exempt = false;
  ViewArguments view_arguments;
};

/// Tools that the user wants joined in `merged` mode. Members of several risk classes make several tools.
struct Family {
  std::string name;
  std::string description;
  Globs tools;
};

struct Phase {
  std::string name;
  std::string description;
  Globs tools;
  /// The success of one of these tools enters this phase.
  Globs after;
};

struct Options {
  Mode mode = Mode::automatic;
  /// In tokens, for the definitions and the instructions together.
  std::size_t budget = 4000;
  /// weir wraps one server: names get no prefix, and `automatic` stops at `lean`.
  bool single_server = false;
  /// The host searches tools by itself, so `automatic` means `full`.
  bool host_searches = false;
  /// The host has rules on the tools' names, so the call tools do not answer even unlisted.
  bool keeps_names = false;
  /// The room that the host leaves for a name, after its own prefix.
  std::size_t longest_name = 48;

  Filter filter;
  /// By server name.
  std::map<std::string, Filter> server_filters;
  /// The active toolset: other tools are unreachable. Empty for all.
  Globs toolset;

  std::vector<Override> overrides;
  std::vector<Family> families;
  /// The first is listed. Other tools stay reachable through `find_tools` and the call tools.
  std::vector<Phase> phases;

  /// These tools are listed, and the rest are behind `find_tools`. If none matches, all are listed.
  Globs selected;
  /// Adds the tools that this message is likely to need to `selected`.
  std::string select_message;
  std::vector<search::KeywordRule> keyword_rules;

  /// Tool objects that are listed last, as they are, and count in the budget. The caller routes them.
  std::vector<std::string> extra_definitions;
};

}  // namespace weir::catalog
