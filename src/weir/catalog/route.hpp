// Where a `tools/call` goes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "weir/catalog/tool.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

/// Call `tool->original_name` on `tool->server`.
struct Forward {
  /// Valid while any copy of the catalog lives.
  const Tool* tool = nullptr;
  /// With their digits untouched. Absent only if the host sent none.
  json::Document arguments;
  /// What the model asked of weir in the same call.
  std::string sql;
  std::vector<std::string> fields;
  std::optional<std::size_t> tail_lines;
  bool is_through_call_tool = false;

  /// Whether its result must not be shaped. A host shows no app for a call tool, so only the model reads
  /// that.
  bool stays_whole() const { return tool->exempt || (tool->app && !is_through_call_tool); }
};

/// weir's own answer, one JSON object a line, for the caller to page.
struct Lines {
  std::string text;
  /// The index of the phase that the call entered, if it did.
  std::optional<std::size_t> phase;
};

/// The text of a result with `isError`. It may hold a whole definition, so the caller bounds it.
struct Refusal {
  std::string text;
};

/// A protocol error. The message gives the nearest names.
struct UnknownTool {
  std::string message;
};

using Route = std::variant<Forward, Lines, Refusal, UnknownTool>;

}  // namespace weir::catalog
