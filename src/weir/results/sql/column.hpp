// One field as a SQL column: its type, its values as SQLite holds them, and an index made on demand.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weir/results/sql/allowance.hpp"
#include "weir/results/sql/rows.hpp"

struct sqlite3_value;

namespace weir::results::sql {

/// A value as SQLite holds it.
using Datum = std::variant<std::monostate, std::int64_t, double, std::string_view>;

Datum datum_of(sqlite3_value* value);

/// Orders text as `compare_by_number` does.
constexpr std::string_view by_number = "digits";
/// Orders text as `compare_by_time` does.
constexpr std::string_view by_time = "moment";
/// Orders text as `compare_by_version` does.
constexpr std::string_view by_version = "dotted";

/// How many cells of each sort a column has.
struct Profile {
  std::size_t nulls = 0;
  std::size_t booleans = 0;
  std::size_t numbers = 0;
  std::size_t strings = 0;
  std::size_t containers = 0;
  /// Among the containers: objects, and arrays that start with a container.
  std::size_t nested = 0;
  /// Among the numbers: those with a fraction or exponent, beyond 53 bits, and beyond 64 bits.
  std::size_t reals = 0;
  std::size_t long_integers = 0;
  std::size_t huge_integers = 0;
  /// Among the strings.
  std::size_t decimal_strings = 0;
  std::size_t versions = 0;
  /// Among the decimal strings: those such as `1.9`, and those such as `1.10`. Amounts are not written both
  /// ways.
  std::size_t tenths = 0;
  std::size_t round_hundredths = 0;
  /// Among the strings, up to the first that is neither: the moments and empty ones, and those with a time of
  /// day.
  std::size_t moments = 0;
  std::size_t clocks = 0;
  /// The first string, if it is a date in a spelling other than ISO 8601.
  std::string odd_date;
};

class Column {
public:
  enum class Type { any, boolean, integer, real, text, number_text, moment, version, list, json };

  struct Entry {
    std::uint32_t hash;
    std::uint32_t row;
    auto operator<=>(const Entry&) const = default;
  };

  Column(Rows& rows, Rows::FieldId field) : rows_(rows), field_(field) {}

  const std::string& name() const { return rows_.name_of(field_); }
  Cell cell(std::size_t row, std::string& scratch) const { return rows_.cell(row, field_, scratch); }
  Datum datum(const Cell& cell) const;

  /// Reads every cell, once.
  const Profile& profile();
  /// A string that differs from `text` only in case, unless `text` is there too.
  std::optional<std::string> other_case_of(std::string_view text) const;
  /// Until this is called the type is `any`, which costs nothing to know.
  void choose_type();
  Type type() const { return type_; }
  /// The type and collation, for CREATE TABLE.
  std::string declaration() const;

  /// The rows that may equal `value`, in order, whatever SQLite converts first. Nothing if the index that
  /// this needs is past the allowance.
  std::optional<std::span<const Entry>> rows_like(const Datum& value, Allowance& allowance);

private:
  Rows& rows_;
  Rows::FieldId field_;
  Type type_ = Type::any;
  std::optional<Profile> profile_;
  std::optional<std::vector<Entry>> index_;
};

}  // namespace weir::results::sql
