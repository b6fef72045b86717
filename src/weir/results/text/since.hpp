// What changed between two results, in near-linear time.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::results::text {

struct Changes {
  /// Lines for the caller to page. Empty when nothing changed.
  std::string body;
  /// For the envelope, such as "3 lines added, 1 removed" or "no change".
  std::string summary;
};

/// `-12: old line` and `+12: new line`, each numbered in its own text. Between two accessibility snapshots,
/// lines that differ only in their refs count as the same, and the summary says that refs changed.
Changes changed_lines(std::string_view earlier, std::string_view later);

/// One JSON object a line for each record that was added, removed or changed. Records are matched by a field
/// that identifies them, or by their content when no field does.
Changes changed_records(std::span<const json::Value> earlier, std::span<const json::Value> later);

}  // namespace weir::results::text
