// What the members beside a list say about the server's paging.
#pragma once

#include <cstdint>
#include <optional>

#include "weir/json/value.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

/// Each is unset if the server does not say.
struct Signals {
  std::optional<bool> has_more;
  /// The server gave up early, so there may be more even with no next page.
  bool is_cut_short = false;
  std::optional<std::int64_t> total;
  std::optional<std::int64_t> offset;
  std::optional<std::int64_t> page;
  std::optional<std::int64_t> pages;
  std::optional<std::int64_t> page_size;
  std::optional<std::int64_t> next_offset;
  std::optional<std::int64_t> next_page;
  /// A member, whose key may say which argument takes it.
  json::Value next_cursor;
  json::Value next_url;
};

Signals read_signals(const List& list);

/// A whole number, as a number or in a string.
std::optional<std::int64_t> count_in(json::Value value);

}  // namespace weir::results::records
