#include "weir/results/sql/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "weir/base/text.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::sql {
namespace {

/// 0.DIGITS times ten to the `magnitude`, where the digits are `whole` and then `fraction`.
struct Decimal {
  int sign = 0;
  std::int64_t magnitude = 0;
  std::string_view whole;
  std::string_view fraction;

  std::size_t size() const { return whole.size() + fraction.size(); }
  char digit(std::size_t at) const {
    if (at >= size()) {
      return '0';
    }
    return at < whole.size() ? whole[at] : fraction[at - whole.size()];
  }
};

bool take(std::string_view& text, char one, char other) {
  const bool found = text.starts_with(one) || text.starts_with(other);
  text.remove_prefix(found ? 1 : 0);
  return found;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

std::int64_t drop_leading_zeros(std::string_view& digits) {
  const std::size_t zeros = std::min(digits.find_first_not_of('0'), digits.size());
  digits.remove_prefix(zeros);
  return static_cast<std::int64_t>(zeros);
}

std::optional<Decimal> parse(std::string_view text) {
  Decimal decimal{.sign = text.starts_with('-') ? -1 : 1};
  take(text, '-', '+');
  decimal.whole = take_digits(text);
  decimal.fraction = take(text, '.', '.') ? take_digits(text) : "";
  if (decimal.size() == 0) {
    return std::nullopt;
  }
  if (take(text, 'e', 'E')) {
    constexpr std::size_t longest_exponent = 6;
    const auto exponent = text.size() <= longest_exponent ? to_integer(text) : std::nullopt;
    if (!exponent) {
      return std::nullopt;
    }
    decimal.magnitude = *exponent;
  } else if (!text.empty()) {
    return std::nullopt;
  }
  drop_leading_zeros(decimal.whole);
  decimal.magnitude +=
      decimal.whole.empty() ? -drop_leading_zeros(decimal.fraction) : std::ssize(decimal.whole);
  decimal.sign = decimal.size() == 0 ? 0 : decimal.sign;
  return decimal;
}

int compare(const Decimal& a, const Decimal& b) {
  if (a.sign != b.sign) {
    return a.sign - b.sign;
  }
  if (a.magnitude != b.magnitude) {
    return a.magnitude < b.magnitude ? -a.sign : a.sign;
  }
  for (std::size_t at = 0; at < std::max(a.size(), b.size()); ++at) {
    if (a.digit(at) != b.digit(at)) {
      return (a.digit(at) - b.digit(at)) * a.sign;
    }
  }
  return 0;
}

std::string_view without_plus(std::string_view text) {
  return text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

}  // namespace

bool is_decimal(std::string_view text) {
  return parse(text).has_value();
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  return records::read_integer(without_plus(text));
}

double to_real(std::string_view decimal) {
  decimal = without_plus(decimal);
  double real = 0;
  if (std::from_chars(decimal.begin(), decimal.end(), real).ec == std::errc::result_out_of_range) {
    const auto parts = parse(decimal);
    return parts && parts->magnitude > 0 ? parts->sign * HUGE_VAL : 0;
  }
  return real;
}

bool is_huge_integer(std::string_view text) {
  constexpr std::size_t digits_that_always_fit = 18;
  return text.size() > digits_that_always_fit &&
         std::ranges::all_of(text.substr(text.starts_with('-') ? 1 : 0), is_digit) && !to_integer(text);
}

int compare_by_number(std::string_view a, std::string_view b) {
  const auto first = parse(a);
  const auto second = parse(b);
  const int order =
      first && second ? compare(*first, *second) : int{second.has_value()} - int{first.has_value()};
  return order != 0 ? order : a.compare(b);
}

}  // namespace weir::results::sql
