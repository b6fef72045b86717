#include "weir/results/formats/column.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/formats/cell.hpp"

namespace weir::results::formats {
namespace {

/// Digits that a double would round are an identifier's.
bool is_long_integer(std::string_view cell) {
  constexpr std::size_t exact_digits = 15;
  return cell.size() > exact_digits && std::ranges::all_of(cell, is_digit);
}

std::optional<char> file_decimal_mark(const std::vector<Column>& columns) {
  std::optional<char> mark;
  for (const Column& column : columns) {
    if (const auto proven = column.proven_decimal_mark()) {
      if (mark && mark != proven) {
        return std::nullopt;
      }
      mark = proven;
    }
  }
  return mark;
}

}  // namespace

Column::Column(std::string name) : name_(std::move(name)) {
  const auto words = identifier_words(name_);
  const auto named = [&](std::initializer_list<std::string_view> names) {
    const std::size_t generic = words.size() > 1 && is_one_of(words.back(), {"number", "no", "code"}) ? 1 : 0;
    return !words.empty() &&
           (is_one_of(words.back(), names) || is_one_of(words[words.size() - 1 - generic], names));
  };
  names_a_code_ = named({"id", "ids", "code", "version", "sku"});
  if (named({"phone", "telephone", "tel", "fax", "zip", "zipcode", "postal", "postcode", "isbn"})) {
    fitting_ = {};
  }
}

void Column::observe(std::string_view cell) {
  if (cell.empty()) {
    return;
  }
  ++filled_;
  if (marks_missing(cell)) {
    ++missing_;
    return;
  }
  fitting_[boolean] = fits(boolean) && !read_boolean(cell).empty();
  if (fits(point_number) || fits(comma_number)) {
    observe_number(cell);
  }
  if (fits(day_first) || fits(month_first)) {
    observe_date(cell);
  }
  fitting_[short_date] = fits(short_date) && is_date_without_century(cell);
}

void Column::observe_number(std::string_view cell) {
  const bool is_plain = is_plain_number(cell);
  const bool is_integer = is_plain && !contains(cell, ".");
  if (is_long_integer(cell) || (names_a_code_ && !is_integer && !(is_plain && cell.ends_with(".0")))) {
    fitting_[point_number] = fitting_[comma_number] = false;
    return;
  }
  if (is_integer || (is_plain && !fits(comma_number))) {
    return;
  }
  const auto by_point = is_plain ? Amount{.number = std::string(cell)} : read_amount(cell, '.');
  const auto by_comma = read_amount(cell, ',');
  const auto& amount = by_point ? by_point : by_comma;
  const bool unit_agrees = !amount || amount->unit.empty() || unit_.empty() || amount->unit == unit_;
  fitting_[point_number] = fits(point_number) && by_point && unit_agrees;
  fitting_[comma_number] = fits(comma_number) && by_comma && unit_agrees;
  unit_ = amount && unit_.empty() ? amount->unit : unit_;
  respelled_ = respelled_ || (amount && !is_plain);
  readings_differ_ = readings_differ_ || (by_point && by_comma && by_point->number != by_comma->number);
}

void Column::observe_date(std::string_view cell) {
  if (is_iso_date(cell)) {
    return;
  }
  const auto by_day = read_date(cell, DateOrder::day_first);
  const auto by_month = read_date(cell, DateOrder::month_first);
  fitting_[day_first] = fits(day_first) && by_day;
  fitting_[month_first] = fits(month_first) && by_month;
  if (by_day || by_month) {
    respelled_ = respelled_ || by_day != cell;
    readings_differ_ = readings_differ_ || by_day != by_month;
  }
}

std::optional<char> Column::proven_decimal_mark() const {
  if (fits(point_number) == fits(comma_number)) {
    return std::nullopt;
  }
  return fits(point_number) ? '.' : ',';
}

std::string Column::settle(std::optional<char> file_decimal_mark) {
  if (filled_ == missing_) {
    return {};
  }
  std::string note;
  if (fits(boolean)) {
    reading_ = boolean;
  } else if (fits(point_number) || fits(comma_number)) {
    note = settle_number(file_decimal_mark);
  } else {
    note = settle_date();
  }
  return note.empty() && reading_ != text && missing_ > 0 ? "Marks such as N/A read as null" : note;
}

std::string Column::settle_number(std::optional<char> file_decimal_mark) {
  const bool is_ambiguous = fits(point_number) && fits(comma_number) && readings_differ_;
  if (is_ambiguous && !file_decimal_mark && respelled_) {
    return "Left as text, since 1,234 could be thousands or a decimal; use replace() and cast()";
  }
  const bool by_comma = is_ambiguous ? file_decimal_mark == ',' : !fits(point_number);
  reading_ = by_comma ? comma_number : point_number;
  if (!by_comma && !respelled_) {
    return std::string(is_ambiguous && !file_decimal_mark ? doubt_on_thousands : "");
  }
  return fmt::format("Read as numbers with a decimal {}{}{}", by_comma ? "comma" : "point",
                     unit_.empty() ? "" : ", in ", unit_);
}

std::string Column::settle_date() {
  if (fits(short_date)) {
    return "Dates left as text, since their years have two digits; they do not sort by time";
  }
  if (!respelled_ || !(fits(day_first) || fits(month_first))) {
    return {};
  }
  if (fits(day_first) && fits(month_first) && readings_differ_) {
    return "Dates left as text, since day or month could come first; they do not sort by time";
  }
  reading_ = fits(day_first) ? day_first : month_first;
  return "Dates rewritten as YYYY-MM-DD";
}

void Column::append_json(std::string& out, std::string_view cell) const {
  if (cell.empty() || (reading_ != text && marks_missing(cell))) {
    out += "null";
  } else if (reading_ == boolean) {
    out += read_boolean(cell);
  } else if (reading_ == point_number && (!respelled_ || is_plain_number(cell))) {
    out += cell;
  } else if (reading_ == point_number || reading_ == comma_number) {
    out += read_amount(cell, reading_ == point_number ? '.' : ',')->number;
  } else if ((reading_ == day_first || reading_ == month_first) && !is_iso_date(cell)) {
    json::append_quoted(
        out, *read_date(cell, reading_ == day_first ? DateOrder::day_first : DateOrder::month_first));
  } else {
    json::append_quoted(out, cell);
  }
}

std::vector<std::string> settle(std::vector<Column>& columns) {
  constexpr std::size_t max_names = 5;
  constexpr std::size_t max_name_bytes = 40;
  const auto mark = file_decimal_mark(columns);
  std::map<std::string, std::vector<std::string>> names_by_note;
  for (Column& column : columns) {
    if (const std::string note = column.settle(mark); !note.empty()) {
      names_by_note[note].push_back(json::quote(utf8::prefix(column.name(), max_name_bytes)));
    }
  }
  std::vector<std::string> notes;
  for (const auto& [note, names] : names_by_note) {
    const std::size_t shown = std::min(names.size(), max_names);
    notes.push_back(
        fmt::format("{}: {}{}.", note, join(std::span(names).first(shown), ", "),
                    shown < names.size() ? fmt::format(" and {} more", names.size() - shown) : ""));
  }
  return notes;
}

}  // namespace weir::results::formats
