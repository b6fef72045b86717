// The entry to this part: turns results into pages, and answers `read_result`. Results and replies are
// MCP's JSON. Every method may block on the store, and is safe from many threads at once.
#pragma once

#include <memory>
#include <optional>
#include <span>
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

/// One of a server's own pages: a call's arguments, and its CallToolResult.
struct ServerPage {
  json::Document arguments;
  json::Document result;
};

/// All the arguments that fetch the server's page after `page`; nothing if there is none, or no way to ask.
/// Only the input schema of `call` is read.
std::optional<json::Document> next_page_arguments(const Call& call, const ServerPage& page);

/// To know for sure whether a full page is everything: the arguments to send instead of the call's, asking
/// for one record more. It notes that in `call.view`, for `shape`. Nothing if the limit cannot be raised.
std::optional<json::Document> probe(Call& call);

/// Whether the arguments of `read_result` ask for the server's remaining pages. Then use `recall`,
/// `next_page_arguments` and `shape_pages` instead of `read`.
bool asks_for_more(json::Value arguments);

/// A CallToolResult that reports one of weir's own errors, within the budget.
std::string error_result(const Budget& budget, std::string_view message);

struct Recalled {
  /// The call that made a stored result, with the reader's caller and budget, and its `sql` or `fields`.
  Call call;
  /// What the server has sent so far.
  ServerPage page;
  /// All the arguments of the server's next page; its root is absent if there is none.
  json::Document next_arguments;
};

class Shaper {
public:
  explicit Shaper(store::Store& store);
  ~Shaper();

  /// What to send instead of a CallToolResult, or nothing to send it untouched.
  std::optional<std::string> shape(const Call& call, const json::Document& result);
  /// The same, but it may empty `result` early if it gives a page, which saves the result's size in memory.
  std::optional<std::string> shape_and_release(const Call& call, json::Document& result);
  /// As `shape`, for the results of `resources/read` and `prompts/get`, and for a JSON-RPC error object.
  std::optional<std::string> shape_resource(const Call& call, const json::Document& result);
  std::optional<std::string> shape_prompt(const Call& call, const json::Document& result);
  std::optional<std::string> shape_error(const Call& call, const json::Document& error);

  /// weir's own lines as a CallToolResult that always has an envelope, paged between lines.
  std::string page_lines(const Call& call, std::string_view lines);

  /// Stores a CallToolResult, however small, and gives its id for `read_result`.
  Result<std::string> keep(const Call& call, const json::Document& result);

  /// The CallToolResult of a call of `read_result`.
  std::string read(const Call& call);

  /// A CallToolResult that refuses the call, if its arguments hold a value as a page clipped it.
  std::optional<std::string> refuse_clipped(const Call& call);

  /// The stored result that a call of `read_result` names.
  Result<Recalled> recall(const Call& call);

  /// A page of the records of consecutive server pages as one result, which says whether the server has yet
  /// more. There is at least one; any from the first error or other kind of result on are left out.
  std::string shape_pages(const Call& call, std::span<const ServerPage> pages);

  /// Frees the parsed results that are held to make the next page quick. For when the gateway is idle.
  void release_memory();

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::results
