#include "weir/results/formats/cell.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::results::formats {
namespace {

using Choices = std::initializer_list<std::string_view>;

/// Each `take` removes what it returns from the text.
std::string_view take_prefix(std::string_view& text, Choices choices) {
  for (const std::string_view choice : choices) {
    if (text.starts_with(choice)) {
      text.remove_prefix(choice.size());
      return choice;
    }
  }
  return {};
}

std::string_view take_while(std::string_view& text, bool (*test)(char)) {
  const std::string_view run = text.substr(0, std::ranges::find_if_not(text, test) - text.begin());
  text.remove_prefix(run.size());
  return run;
}

bool take_minus(std::string_view& text) {
  return !take_prefix(text, {"-", "−"}).empty();
}

std::string_view take_unit(std::string_view& text) {
  std::string_view rest = text;
  take_prefix(rest, {" ", "\u00A0", "\u202F"});
  const std::string_view unit = take_prefix(rest, {"$", "€", "£", "¥", "￥", "₹", "%"});
  if (!unit.empty()) {
    take_prefix(rest, {" ", "\u00A0"});
    text = rest;
  }
  return unit;
}

/// Appends the digits before the decimal mark.
bool take_whole_part(std::string_view& text, char decimal_mark, std::string& number) {
  const std::string_view first = take_while(text, is_digit);
  number += first.empty() ? "0" : first;
  if (first.empty() || first.size() > 3 || first.starts_with('0')) {
    return !first.empty() || text.starts_with(decimal_mark);
  }
  while (true) {
    std::string_view rest = text;
    const bool is_separated =
        !take_prefix(rest, {decimal_mark == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "’"}).empty();
    const std::string_view group = take_while(rest, is_digit);
    if (!is_separated || group.size() != 3) {
      return true;
    }
    number += group;
    text = rest;
  }
}

/// How U+FF00 to U+FF3F start: the digits and punctuation that Chinese and Japanese keyboards type.
constexpr std::string_view full_width = "\xEF\xBC";

/// Unicode's own folding would also turn `10²` into 102.
std::string narrowed(std::string_view text) {
  std::string narrow;
  while (!text.empty()) {
    const bool is_wide = text.size() > full_width.size() && text.starts_with(full_width);
    narrow += is_wide ? static_cast<char>(' ' + (text[2] & 0x3F)) : text[0];
    text.remove_prefix(is_wide ? 3 : 1);
  }
  return narrow;
}

unsigned value_of(std::string_view digits) {
  unsigned value = 0;
  for (const char digit : digits.substr(0, 5)) {
    value = (value * 10) + (digit - '0');
  }
  return value;
}

/// 0 if `word` is not a month's English name, or three or more letters of it.
unsigned month_named(std::string_view word) {
  constexpr std::array<std::string_view, 12> months = {"january",   "february", "march",    "april",
                                                       "may",       "june",     "july",     "august",
                                                       "september", "october",  "november", "december"};
  const auto* const found = std::ranges::find_if(months, [&](std::string_view month) {
    return word.size() >= 3 && equals_ignoring_case(month.substr(0, word.size()), word);
  });
  return found == months.end() ? 0 : static_cast<unsigned>(found - months.begin()) + 1;
}

struct DateParts {
  std::array<std::string_view, 3> parts;
  std::string_view separator;
};

std::optional<DateParts> take_date_parts(std::string_view& text) {
  DateParts date;
  for (std::size_t i = 0; i < date.parts.size(); ++i) {
    if (i > 0) {
      date.separator = take_prefix(text, {"/", "-", ". ", ".", ", ", " ", "年", "月"});
    }
    date.parts[i] = take_while(text, !text.empty() && is_digit(text.front()) ? is_digit : is_alpha);
    if (date.parts[i].empty() || (i > 0 && date.separator.empty()) ||
        (is_alpha(date.parts[i].front()) ? i == 2 || month_named(date.parts[i]) == 0
                                         : date.parts[i].size() > 4)) {
      return std::nullopt;
    }
  }
  take_prefix(text, {"日"});
  return date;
}

/// What follows a date: nothing, or a time on either clock and perhaps its zone.
std::optional<std::string> read_time(std::string_view text) {
  if (text.empty()) {
    return "";
  }
  const bool is_iso = take_prefix(text, {"T", ", ", " "}) == "T";
  const std::string_view hours = take_while(text, is_digit);
  const std::string_view rest = take_while(text, [](char c) { return is_digit(c) || c == ':' || c == '.'; });
  unsigned hour = value_of(hours);
  if (hours.empty() || hour > 24 || rest.size() < 3 || rest.front() != ':') {
    return std::nullopt;
  }
  std::string_view zone = text;
  take_prefix(text, {" ", "\u202F"});
  if (const std::string_view half = take_prefix(text, {"AM", "am", "PM", "pm"}); !half.empty()) {
    hour = (hour % 12) + (to_lower(half.front()) == 'p' ? 12 : 0);
    zone = text;
  }
  constexpr std::size_t longest_zone = 10;
  if (zone.size() > longest_zone) {
    return std::nullopt;
  }
  return fmt::format("{}{:02}{}{}", is_iso ? 'T' : ' ', hour, rest, zone);
}

}  // namespace

std::optional<Amount> read_amount(std::string_view text, char decimal_mark) {
  std::string narrow;
  if (contains(text, full_width)) {
    text = narrow = narrowed(text);
  }
  const bool is_bracketed = text.starts_with('(') && text.ends_with(')');
  text = is_bracketed ? text.substr(1, text.size() - 2) : text;
  const bool has_plus = !take_prefix(text, {"+"}).empty();
  int minuses = (is_bracketed ? 1 : 0) + (take_minus(text) ? 1 : 0);
  Amount amount{.unit = take_unit(text)};
  minuses += take_minus(text) ? 1 : 0;
  if (!take_whole_part(text, decimal_mark, amount.number)) {
    return std::nullopt;
  }
  constexpr std::size_t shortest_phone_number = 7;
  if (text.starts_with(decimal_mark)) {
    text.remove_prefix(1);
    (amount.number += '.') += take_while(text, is_digit);
  } else if (has_plus && amount.number.size() >= shortest_phone_number) {
    return std::nullopt;
  }
  if (const std::string_view exponent = take_prefix(text, {"E+", "E-", "e+", "e-"}); !exponent.empty()) {
    (amount.number += exponent) += take_while(text, is_digit);
  }
  minuses += take_minus(text) ? 1 : 0;
  amount.unit = amount.unit.empty() ? take_unit(text) : amount.unit;
  if (!text.empty() || minuses > 1 || !json::is_number(amount.number)) {
    return std::nullopt;
  }
  amount.number.insert(0, minuses, '-');
  return amount;
}

bool is_plain_number(std::string_view text) {
  if (!json::is_number(text)) {
    return false;
  }
  const auto* const mark = std::find_if_not(text.begin() + 1, text.end(), is_digit);
  return mark == text.end() || *mark == '.' || !is_digit(mark[1]);
}

bool marks_missing(std::string_view cell) {
  const bool is_spreadsheet_error = cell.starts_with('#') && (cell.ends_with('!') || cell == "#NAME?");
  return is_spreadsheet_error ||
         (!is_digit(cell.back()) && is_one_of(cell, {"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL",
                                                     "None", "\\N", "-", "–", "—"}));
}

std::string_view read_boolean(std::string_view text) {
  for (const std::string_view word : {"true", "false"}) {
    if (equals_ignoring_case(text, word)) {
      return word;
    }
  }
  return {};
}

std::optional<std::string> read_date(std::string_view text, DateOrder order) {
  const auto date = take_date_parts(text);
  if (!date) {
    return std::nullopt;
  }
  auto [day, month, year] = date->parts;
  if (day.size() == 4 && is_digit(day.front())) {
    std::swap(day, year);
  } else if (is_alpha(day.front()) ||
             (order == DateOrder::month_first && is_digit(month.front()) && date->separator != ".")) {
    std::swap(day, month);
  }
  const unsigned month_number = is_alpha(month.front()) ? month_named(month) : value_of(month);
  const auto time = read_time(text);
  if (!time || year.size() != 4 || day.size() > 2 || month_number > 12 ||
      !(std::chrono::year(static_cast<int>(value_of(year))) / std::chrono::month(month_number) /
        std::chrono::day(value_of(day)))
           .ok()) {
    return std::nullopt;
  }
  return fmt::format("{}-{:02}-{:02}{}", year, month_number, value_of(day), *time);
}

bool is_iso_date(std::string_view text) {
  const auto starts_like = [&](std::string_view shape) {
    return std::ranges::equal(shape, text.substr(0, shape.size()),
                              [](char wanted, char c) { return wanted == '0' ? is_digit(c) : wanted == c; });
  };
  constexpr std::string_view day = "0000-00-00";
  return text.size() == day.size() ? starts_like(day)
                                   : (starts_like("0000-00-00T00:") || starts_like("0000-00-00 00:")) &&
                                         to_lower(text.back()) != 'm';
}

bool is_date(std::string_view text) {
  return read_date(text, DateOrder::day_first) || read_date(text, DateOrder::month_first) ||
         is_date_without_century(text);
}

bool is_date_without_century(std::string_view text) {
  const auto date = take_date_parts(text);
  return date && date->parts[0].size() != 4 && date->parts[2].size() == 2 &&
         (date->separator != "." || date->parts[0].size() + date->parts[1].size() == 4) && read_time(text);
}

}  // namespace weir::results::formats
