// The entry to this part: turns results into pages, and answers `read_result`. Results and replies are
// MCP's JSON. Every method may block on the store, and is safe from many threads at once.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"
#include "weir/results/call.hpp"
#include "weir/store/store.hpp"

namespace weir::results {

constexpr std::string_view read_tool_name = "read_result";

/// The Tool object of `read_result`.
std::string_view read_tool_definition();

/// True when a CallToolResult is sure to stay untouched. It is quick enough for an event loop.
bool is_plainly_small(const Budget& budget, const View& view, json::Value result);

/// False when `refuse_clipped` is sure to find nothing. It is quick enough for an event loop.
bool may_hold_clipped(json::Value arguments);

class Shaper {
public:
  explicit Shaper(store::Store& store);
  ~Shaper();

  /// What to send instead of a CallToolResult, or nothing to send it untouched.
  std::optional<std::string> shape(const Call& call, const json::Document& result);
  /// The same for the results of `resources/read` and `prompts/get`, and for a JSON-RPC error object.
  std::optional<std::string> shape_resource(const Call& call, const json::Document& result);
  std::optional<std::string> shape_prompt(const Call& call, const json::Document& result);
  std::optional<std::string> shape_error(const Call& call, const json::Document& error);

  /// weir's own lines as a CallToolResult that always has an envelope, paged between lines.
  std::string page_lines(const Call& call, std::string_view lines);

  /// The CallToolResult of a call of `read_result`.
  std::string read(const Call& call);

  /// A CallToolResult that refuses the call, if its arguments hold a value as a page clipped it.
  std::optional<std::string> refuse_clipped(const Call& call);

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::results
