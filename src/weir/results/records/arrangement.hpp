// The ways in which records are laid out, other than as a plain array of objects.
#pragma once

#include "weir/json/value.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

enum class Keying {
  none,
  by_id,    // Plainly a collection.
  by_name,  // Its members are alike, but it may as well be a document's settings.
};

/// Whether `value` is an object whose members are records.
Keying keying_of(json::Value value);

/// An array beside the list that names `width` columns; absent if there is none.
json::Value find_column_names(const List& list, std::size_t width);
/// The names in such an array. A join may give two columns one name, so a repeat becomes `id_2`.
std::vector<std::string> distinct_names(json::Value columns);

/// If the records are rows, and a member beside them names their columns, sets `column_names`.
void name_columns(List& list);

/// Replaces records that only carry others with those: `edges[].node`, `Reservations[].Instances[]`.
void unwrap_records(List& list);

/// Whether a carrier's member says where its records are or of what kind: the `file` of some findings.
bool is_heading(json::Value member);

}  // namespace weir::results::records
