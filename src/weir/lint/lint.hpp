// The entry to this part: what is wrong with one server's tools, judged from its list and from results.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "weir/catalog/options.hpp"
#include "weir/lint/rules.hpp"

namespace weir::lint {

struct Sample {
  std::string tool;
  json::Document arguments;
  /// A CallToolResult that is no error.
  json::Document result;
  std::size_t tokens = 0;
  /// The hosts that would cut it or spill it into a file.
  std::vector<std::string> overflows;
};

struct Subject {
  catalog::Source source;
  /// Tools that its filters or toolset hide are not judged. Nothing else in it applies.
  catalog::Options options;
  std::vector<Sample> samples;
};

/// Its texts may hold a server's control characters.
struct Finding {
  std::string rule;
  Level level = Level::warning;
  std::string server;
  /// Empty for the catalog as a whole.
  std::string tool;
  /// Tells it from others of the same rule and tool, such as the place in a schema.
  std::string detail;
  /// What was measured in a definition; 0 for anything else.
  std::size_t size = 0;
  /// Each is one or more sentences.
  std::string problem;
  std::string fix;
};

/// The catalog's own first, then by tool in the server's order.
std::vector<Finding> check(const Subject& subject, const Settings& settings);

}  // namespace weir::lint
