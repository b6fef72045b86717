// Lines of a text. They end at `\n` alone and count from 1; a final `\n` starts no further line.
#pragma once

#include <cstddef>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::results::text {

std::size_t count_lines(std::string_view text);

/// The line that starts `text`, without its `\n`.
constexpr std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

/// A place in a text: `for (Line line(text); line; line.next())`. It is false beyond either end.
class Line {
public:
  explicit Line(std::string_view whole) : Line(whole, 0, 1) {}
  /// The line that holds the byte at `offset`, whose number the caller knows.
  Line(std::string_view whole, std::size_t offset, std::size_t number);
  static Line last(std::string_view whole);

  explicit operator bool() const { return begin_ < whole_.size(); }
  /// Without its `\n`.
  std::string_view text() const { return whole_.substr(begin_, end_ - begin_); }
  std::size_t number() const { return number_; }
  std::size_t offset() const { return begin_; }

  Line& next();
  Line& previous();
  /// Moves on to the line that holds the byte at `offset`.
  Line& advance_to(std::size_t offset);

private:
  std::string_view whole_;
  std::size_t begin_;
  std::size_t end_;
  std::size_t number_;
};

struct Slice {
  /// An exact part of the text, line ends included.
  std::string_view text;
  std::size_t first = 0;
  std::size_t last = 0;
  /// The lines of the whole text.
  std::size_t total = 0;
};

/// `range` is `120-180`, `7`, `120-` (to the end) or `-50` (the last 50). An end past the text is its end.
Result<Slice> select_lines(std::string_view text, std::string_view range);

}  // namespace weir::results::text
