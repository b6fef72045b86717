// Gives a column of text cells a type, but only one that all of its cells have and that has one meaning.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weir::results::formats {

constexpr std::string_view doubt_on_thousands = "Read as decimals, though 1.234 could be thousands";

class Column {
public:
  explicit Column(std::string name);

  void observe(std::string_view cell);

  /// The decimal mark that this column proves its file to use, if any.
  std::optional<char> proven_decimal_mark() const;
  /// Chooses the type, after the last `observe`. Returns what a reader must know about it, if anything.
  std::string settle(std::optional<char> file_decimal_mark);

  void append_json(std::string& out, std::string_view cell) const;

  const std::string& name() const { return name_; }
  std::size_t filled() const { return filled_; }

private:
  enum Reading : unsigned { boolean, point_number, comma_number, day_first, month_first, short_date, text };

  bool fits(Reading reading) const { return fitting_[reading]; }
  void observe_number(std::string_view cell);
  void observe_date(std::string_view cell);
  std::string settle_number(std::optional<char> file_decimal_mark);
  std::string settle_date();

  std::string name_;
  bool names_a_code_ = false;
  std::array<bool, text> fitting_ = {true, true, true, true, true, true};
  Reading reading_ = text;
  std::size_t filled_ = 0;
  std::size_t missing_ = 0;
  /// Some cell reads differently in the two ways that may still fit.
  bool readings_differ_ = false;
  /// Some cell is not spelled as JSON or ISO 8601 would.
  bool respelled_ = false;
  std::string_view unit_;
};

/// Settles every column, and gathers what they say in a few sentences.
std::vector<std::string> settle(std::vector<Column>& columns);

}  // namespace weir::results::formats
