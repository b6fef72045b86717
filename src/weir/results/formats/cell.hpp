// Numbers and dates as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weir::results::formats {

struct Amount {
  /// A JSON number with the same digits.
  std::string number;
  /// A currency or percent sign, if there is one.
  std::string_view unit;
};

/// Reads `1,234.50`, `(12)`, `$5` or `7 %`, where `decimal_mark` is a point or a comma. Not `007`.
std::optional<Amount> read_amount(std::string_view text, char decimal_mark);

/// A JSON number, but not one such as `12e345`, which is more often a code or a short hash.
bool is_plain_number(std::string_view text);

/// `N/A`, `-`, `#DIV/0!` and the like. The cell must not be empty.
bool marks_missing(std::string_view cell);

/// The JSON for true or false in any case; empty for other text.
std::string_view read_boolean(std::string_view text);

enum class DateOrder { day_first, month_first };

/// A date, with any time after it, in ISO 8601's spelling. `order` matters only for `01/02/2024` and its
/// like.
std::optional<std::string> read_date(std::string_view text, DateOrder order);

/// By its shape alone: `2024-01-05`, perhaps with a time on the 24-hour clock.
bool is_iso_date(std::string_view text);

/// In any spelling.
bool is_date(std::string_view text);

/// Such as `1/2/24`, in which any part could be the year.
bool is_date_without_century(std::string_view text);

}  // namespace weir::results::formats
