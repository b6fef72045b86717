// The server's own paging: what it says beside a list, whether it has more, and how to ask for that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

/// Whether a list is all that the server has for the call.
enum class Extent {
  unknown,           // Nothing suggests that there is more.
  complete,          // The server says so, or the page is not full.
  partial,           // The server has more, after this page or before it.
  possibly_partial,  // A full page, with no signal either way.
};

struct Upstream {
  /// A JSON object of the paging and status members beside the list, each whole; empty if there are none.
  std::string members;
  /// Those of `List::others` that are not in `members`: content, or too large. A page must name them.
  std::vector<Member> left_out;
  Extent extent = Extent::unknown;
  /// How many records the server says it has in all.
  std::optional<std::int64_t> total;
  /// A JSON object of the arguments to set for the next page, the others staying as they were:
  /// `{"page":2}`. Empty if there is no next page, or the tool has no way to ask for it.
  std::string next_arguments;
};

/// `arguments` are the call's and `input_schema` the tool's; either may be absent.
Upstream read_upstream(const List& list, json::Value arguments, json::Value input_schema);

/// The argument that bounds the number of records.
struct Limit {
  std::string name;
  /// As the call gave it, or else the schema's default.
  std::optional<std::int64_t> value;
  std::optional<std::int64_t> maximum;
};
std::optional<Limit> find_limit(json::Value arguments, json::Value input_schema);

constexpr std::string_view earlier_pages_key = "earlier_pages";

/// The last of `pages` with the records of them all in its list, so that its paging members still say what is
/// left. What only earlier pages had beside their lists, such as warnings, goes under `earlier_pages_key`.
/// Read its paging with the arguments of the first page. Fails if their lists are not in the same place.
Result<json::Document> join_pages(std::span<const json::Document> pages);

}  // namespace weir::results::records
