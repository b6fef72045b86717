// What a query can call beyond SQLite's own functions.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/results/sql/column.hpp"

struct sqlite3;
struct sqlite3_context;

namespace weir::results::sql {

/// Both turn text that spells a number into that number. Other text becomes null, or stays as it is.
constexpr std::string_view number_or_null = "number_or_null";
constexpr std::string_view number_or_text = "number_or_text";

/// Given an array and some values, the first of those that is among its elements; else the array.
constexpr std::string_view element_among = "element_among";

/// Adds those three, REGEXP, `regexp_extract`, `median`, `percentile` and the collation `by_number`.
/// `not_a_number` gets the start of the first text that was taken for a number and is none; it must outlive
/// the connection.
void add_functions(sqlite3* connection, std::optional<std::string>& not_a_number);

void set_result(sqlite3_context* context, const Datum& value);

}  // namespace weir::results::sql
