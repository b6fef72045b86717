// What the shaper knows about a call, beside its result.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// What no reply may cross.
struct Budget {
  /// Of all the text that a model is shown.
  std::size_t tokens = 8000;
  /// Of the serialised result, escapes included and binary content aside.
  std::size_t bytes = unlimited;
  std::size_t error_bytes = 10000;
  std::size_t lines = unlimited;
  /// A script parses results on this host, so whatever fits stays untouched.
  bool read_by_scripts = false;
};

/// The smallest budget that still holds an envelope and some of the body.
constexpr Budget smallest_budget = {.tokens = 200, .bytes = 1000, .error_bytes = 1000, .lines = 5};

/// How to show one tool's results: from the configuration, or asked for by the model in the call itself.
struct View {
  std::vector<std::string> fields;
  std::vector<std::string> drop;
  std::string sql;
  std::optional<std::size_t> tail_lines;
  std::optional<std::size_t> max_rows;
  /// When false, the original is never stored.
  bool store = true;
  /// Set by `probe`: the limit that the model gave, which the server was asked to pass by one.
  std::optional<std::size_t> probed_limit;
};

struct Call {
  std::string caller;
  /// The name that the model knows.
  std::string tool;
  json::Document arguments;
  /// The tool's original `inputSchema`; absent if unknown.
  json::Document input_schema;
  /// The parameter names of all the server's tools: they say which fields later calls need. May be null.
  std::shared_ptr<const std::vector<std::string>> parameter_names;
  Budget budget;
  View view;
  /// The gateway would follow this tool's own pages, so a page may suggest `more`.
  bool followable = false;
};

}  // namespace weir::results
