// What servers cost, without weir and with it. Sizes are in tokens. docs/audit.md says how each is counted.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "weir/audit/survey.hpp"

namespace weir::audit {

struct Costs {
  std::size_t tools = 0;
  /// Names, descriptions and input schemas, which hosts give to the model.
  std::size_t definitions = 0;
  /// The part of the definitions that is the tools' own descriptions.
  std::size_t descriptions = 0;
  std::size_t instructions = 0;
  /// The other members of definitions and results, which most hosts keep from the model.
  std::size_t extras = 0;
  std::size_t calls = 0;
  std::size_t results = 0;
  /// The same results as weir would send them.
  std::size_t shaped = 0;

  /// What is in the window before the first question.
  std::size_t up_front() const { return definitions + instructions; }
  std::size_t metadata() const { return instructions + extras; }
  Costs& operator+=(const Costs& other);
};

/// A part of a server's definitions, summed over the tools that have it; or a part of a result, summed over
/// its records.
struct Field {
  std::string server;
  std::string name;
  std::size_t tokens = 0;
  std::size_t count = 0;
  /// The first tool that has it.
  std::string tool;
};

struct ToolCost {
  std::string server;
  std::string name;
  std::string description;
  Costs costs;
  /// Its definition in `lean` mode; 0 if weir would not list it.
  std::size_t lean = 0;
};

struct CallCost {
  std::string server;
  std::string tool;
  std::string arguments;
  std::string failure;
  bool is_error = false;
  Costs costs;
  /// The heaviest first.
  std::vector<Field> fields;
  /// The hosts that would cut it or put it in a file.
  std::vector<std::string> overflows;
};

struct Mode {
  catalog::Mode mode = catalog::Mode::full;
  std::size_t tools = 0;
  /// Of the definitions, weir's own among them, and the instructions.
  std::size_t tokens = 0;
};

struct Saving {
  /// From `full` to `search`.
  std::vector<Mode> modes;
  /// The one that weir would take.
  Mode chosen;
};

struct ServerCost {
  std::string name;
  std::string version;
  std::string failure;
  Costs costs;
  /// The heaviest first.
  std::vector<ToolCost> tools;
  /// With a weir of its own.
  Saving saving;
};

struct HostCost {
  std::string name;
  /// Set for a host of the user's, which has only its own servers.
  std::string file;
  std::vector<std::string> servers;
  std::size_t behind_weir = 0;
  Costs costs;
  /// It loads definitions only when the model searches for them.
  bool searches = false;
  /// Set with `file`: what weir would list to it.
  std::optional<Mode> chosen;
  /// Each of its limits that these servers cross, in words.
  std::vector<std::string> overflows;
};

struct Measure {
  std::size_t window = 200'000;
  /// A model's tokens for each o200k token.
  double scale = 1;
};

struct Report {
  Measure measure;
  Costs total;
  /// These three have the heaviest first.
  std::vector<ServerCost> servers;
  std::vector<ToolCost> tools;
  std::vector<Field> fields;
  std::vector<CallCost> calls;
  /// With all servers behind one weir.
  Saving saving;
  std::vector<HostCost> hosts;
  std::vector<std::string> notes;

  /// False if a server or a sample call failed.
  bool is_complete() const;
  bool has_own_hosts() const { return !hosts.empty() && !hosts.front().file.empty(); }
};

Report make_report(const Survey& survey, const Measure& measure, const Progress& progress = {});

std::string to_json(const Report& report);
/// For 80 columns, with the `top` heaviest tools and fields. It holds no control character but line breaks.
std::string to_text(const Report& report, std::size_t top);
/// One page that loads nothing and runs nothing.
std::string to_html(const Report& report, std::size_t top);

}  // namespace weir::audit
