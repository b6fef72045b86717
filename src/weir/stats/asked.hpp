// Which fields a page showed, and which a model then asked for. Only names are taken, never a value.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/stats/event.hpp"

namespace weir::stats {

struct FirstPage {
  std::string result;
  /// Of a table; else empty.
  std::vector<std::string> columns;
  /// Where its list is in the result.
  std::string list_path;
  /// The `sql` or `fields` of the call itself could not be answered.
  bool view_failed = false;
};

/// Nothing unless the reply holds a page that names a stored result.
std::optional<FirstPage> read_first_page(const Body& reply);

/// The fields that a query names. It must have succeeded, or its names may be anything.
std::vector<std::string> fields_in_sql(std::string_view sql);

/// The field of a record that a path such as `items[3].body` leads to; empty if it leads elsewhere.
std::string field_in_path(std::string_view path, std::string_view list_path);

/// Whether a field is spelled with keys alone: `Tags[Key=Name].Value` holds a value, and `user.*` is many.
bool is_plain_field(std::string_view field);

/// The same for the spellings that reach one field, such as `labels.name` and `Labels[].name`.
std::string field_key(std::string_view field);

}  // namespace weir::stats
