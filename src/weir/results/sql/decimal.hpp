// Numbers that are held as text: long integers, and the digits that many APIs put in strings.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace weir::results::sql {

/// Digits with perhaps a sign, a fraction and an exponent. Unlike in JSON, `007` and `+.5` count.
bool is_decimal(std::string_view text);

/// Nothing if `text` is no integer, or needs more than 64 bits.
std::optional<std::int64_t> to_integer(std::string_view text);
/// The double nearest to a decimal.
double to_real(std::string_view decimal);

/// An integer that needs more than 64 bits.
bool is_huge_integer(std::string_view text);

/// A total order: decimals first, exactly by value, and then other text. Ties go by bytes, so that only equal
/// texts are equal.
int compare_by_number(std::string_view a, std::string_view b);

}  // namespace weir::results::sql
