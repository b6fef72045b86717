// Tables whose cells lie apart from their names, rewritten as ordinary records:
//
//   [["name","age"],["Ada",36]]                 a header row
//   {"name":["Ada"],"age":[36]}                 an array for each column
//   [{"f":[{"v":"Ada"},{"v":36}]}]              each cell in a box, with the names beside the list
//   [[{"field":"name","value":"Ada"}]]          each row as pairs
#pragma once

#include <optional>
#include <string>

#include "weir/results/records/list.hpp"

namespace weir::results::records {

struct Rewritten {
  /// `root`, with an array of objects in the table's place.
  json::Document document;
  /// Tells a reader what was done.
  std::string note;
};

/// `list` is the one that was found in `root`. Nothing unless it is plainly such a table.
std::optional<Rewritten> rewrite_as_records(json::Value root, const List& list);

}  // namespace weir::results::records
