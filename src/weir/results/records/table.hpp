// A list as a table: a header line, then one JSON array for each record.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/records/clip.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

struct Column {
  Field field;
  /// As `append_clipped` takes it.
  std::size_t width = unclipped;
};

/// It holds no values, so it outlives the list.
struct Table {
  /// Never empty, unless the list is.
  std::vector<Column> columns;
  /// A JSON object of the notable fields that have one value in every record; empty if there are none.
  std::string same;
  /// The fields in neither `columns` nor `same`, briefly: `body reactions.* *_url`; empty if there are none.
  std::string omitted;

  /// Neither has a line break, even at its end.
  std::string header() const;
  void append_row(std::string& out, json::Value record) const;
};

struct Preferences {
  /// The parameter names of the server's tools: they say which identifiers later calls need.
  std::span<const std::string> parameter_names;
  /// Fields never to show. `*` stands for anything, and a field takes those inside it along: `user`, `*_url`.
  std::span<const std::string> drop;
};

/// The columns that a reader is likely to want. The same list and preferences always give the same table.
Table choose_table(const List& list, const Preferences& preferences = {});

/// Exactly the fields named, unclipped, as `Fields::resolve` reads them; `user.*` stands for all that match.
/// The error names the nearest fields.
Result<Table> table_of(const List& list, std::span<const std::string> names);

}  // namespace weir::results::records
