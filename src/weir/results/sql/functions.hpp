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

/// A moment or an epoch count as `Moment::text`, with its zone or without; any other value as it is.
constexpr std::string_view zoned_time = "zoned_time";
constexpr std::string_view clock_time = "clock_time";
/// A moment, or an epoch count in any unit, as seconds; any other value as it is.
constexpr std::string_view epoch_seconds = "epoch_seconds";

/// The start of the first text that was taken for a number, or a date, and is none.
struct Misfits {
  std::optional<std::string> number;
  std::optional<std::string> date;
};

/// Adds those, REGEXP, `regexp_extract`, `median`, `percentile` and the columns' collations, and makes
/// `lower`, `upper`, LIKE and NOCASE work in every script. `misfits` must outlive the connection.
void add_functions(sqlite3* connection, Misfits& misfits);

void set_result(sqlite3_context* context, const Datum& value);

}  // namespace weir::results::sql
