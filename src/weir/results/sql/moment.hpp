// Points in time as services write them, so that a query compares them by time rather than by spelling.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace weir::results::sql {

struct Moment {
  /// What a clock in its own zone shows, and how far that is ahead of UTC.
  std::chrono::sys_seconds clock;
  int nanoseconds = 0;
  std::optional<std::chrono::minutes> zone;

  std::pair<std::chrono::sys_seconds, int> instant() const {
    return {clock - zone.value_or(std::chrono::minutes(0)), nanoseconds};
  }
  /// As SQLite's functions read it.
  std::string text() const;
};

/// ISO 8601, a mail header's date, or any other spelling in which day and month cannot be mistaken.
std::optional<Moment> read_moment(std::string_view text);

/// `2026-03-01`, with no time.
bool is_bare_date(std::string_view text);

/// Seconds since 1970, or their thousandths, millionths or billionths, if that gives a year from 1973 on.
std::optional<Moment> read_epoch(std::string_view number);

/// By time if both are moments, else as text.
int compare_by_time(std::string_view a, std::string_view b);

}  // namespace weir::results::sql
