// Everything that a user can set, as plain data. docs/configuration.md describes the file.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/catalog/options.hpp"
#include "weir/config/serving.hpp"
#include "weir/hosts/profile.hpp"
#include "weir/lint/rules.hpp"
#include "weir/protocol/client.hpp"
#include "weir/results/call.hpp"
#include "weir/store/store.hpp"
#include "weir/transport/http/remote.hpp"
#include "weir/transport/stdio/command.hpp"

namespace weir::config {

class File;

struct Server {
  std::string name;
  std::variant<transport::Command, transport::Remote> endpoint;
  /// Skips detection.
  std::optional<protocol::Era> era;
  /// For one request. Hosts have shorter limits of their own, and cancel.
  std::chrono::seconds timeout = std::chrono::hours(1);
  catalog::Filter filter;
  /// Why it cannot start, such as an unset variable. That must not stop the other servers.
  std::string problem;
  /// False when weir made the name up, from a command or a URL.
  bool is_named = true;
};

/// How the results of the tools that match a glob are shaped.
struct ToolSettings {
  std::string tool;
  results::View view;
  std::optional<std::size_t> budget;
  /// How many of the server's pages to join without being asked.
  std::optional<std::size_t> follow_pages;
  /// Ask for one record more than the model did, to learn whether the list goes on.
  bool fetch_one_more = false;
};

struct Config {
  /// Whether a weir.toml was read, rather than only a host's file.
  bool has_settings = false;
  std::vector<Server> servers;
  /// In tokens.
  std::size_t budget = results::Budget().tokens;
  /// A profile that applies whatever the host says of itself.
  std::string host;
  hosts::Profiles profiles;
  bool transparent = false;

  /// A folder or a Redis URL; empty for the user's state folder.
  std::string store;
  store::Retention retention;

  /// Less what depends on the host, the toolset and the servers' own filters.
  catalog::Options catalog;
  std::map<std::string, catalog::Globs> toolsets;
  /// The toolset that applies where none is named.
  std::string toolset;
  /// Entering a phase also changes the list, for legacy hosts.
  bool phases_change_list = false;
  std::vector<ToolSettings> tools;
  Serving serving;
  bool keeps_stats = true;
  lint::Settings lint;
};

/// Reads weir.toml or a host's own file into `config`. An error gives the file, the line and the fix.
Result<> load(const std::string& path, Config& config);
Result<> load(const File& file, Config& config);

/// Checks what spans settings, after flags have been applied.
Result<> validate(const Config& config);

/// What a reply to this host may not cross.
results::Budget budget_for(std::size_t tokens, const hosts::Profile& profile);

}  // namespace weir::config
