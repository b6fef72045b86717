#include "weir/results/text/lines.hpp"

#include <algorithm>
#include <optional>

#include "weir/base/byte_mask.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::text {
namespace {

std::size_t line_begin(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

/// Where the line `lines` after the one at `offset` begins.
std::size_t skip_lines(std::string_view text, std::size_t offset, std::size_t lines) {
  for (; lines > 0; --lines) {
    offset = std::min(line_end(text, offset) + 1, text.size());
  }
  return offset;
}

std::optional<std::size_t> positive_number(std::string_view digits) {
  const auto number = records::read_integer(trim(digits));
  return number > 0 ? std::optional<std::size_t>(number) : std::nullopt;
}

}  // namespace

std::size_t count_lines(std::string_view text) {
  return byte_mask::count_line_breaks(text) + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

Line::Line(std::string_view whole, std::size_t offset, std::size_t number)
    : whole_(whole), begin_(line_begin(whole, offset)), end_(line_end(whole, offset)), number_(number) {}

Line Line::last(std::string_view whole) {
  return whole.empty() ? Line(whole) : Line(whole, whole.size() - 1, count_lines(whole));
}

Line& Line::next() {
  begin_ = std::min(end_ + 1, whole_.size());
  end_ = line_end(whole_, begin_);
  ++number_;
  return *this;
}

Line& Line::previous() {
  if (begin_ == 0) {
    begin_ = end_ = whole_.size();
  } else {
    end_ = line_end(whole_, begin_ - 1);
    begin_ = line_begin(whole_, end_);
  }
  --number_;
  return *this;
}

Line& Line::advance_to(std::size_t offset) {
  if (offset > end_) {
    *this = Line(whole_, offset, number_ + byte_mask::count_line_breaks(whole_.substr(end_, offset - end_)));
  }
  return *this;
}

Result<Slice> select_lines(std::string_view text, std::string_view range) {
  range = trim(range);
  const std::size_t total = count_lines(text);
  const std::size_t dash = range.find('-');
  auto first = positive_number(range.substr(0, dash));
  auto last = dash == std::string_view::npos ? first : positive_number(range.substr(dash + 1));
  if (dash == 0 && last) {
    first = total - std::min(*last, total) + 1;
    last = std::max(total, *first);
  } else if (first && dash + 1 == range.size()) {
    last = std::max(total, *first);
  }
  if (!first || !last || *last < *first) {
    return fail("lines \"{}\" is no range: write 120-180, 7, 120- or -50 (the last 50), counting from 1",
                utf8::printable(utf8::prefix(range, 40)));
  }
  if (*first > total) {
    return fail("there is no line {}: the text has {}", *first, total);
  }
  last = std::min(*last, total);
  const std::size_t begin = skip_lines(text, 0, *first - 1);
  const std::size_t end = skip_lines(text, begin, *last - *first + 1);
  return Slice{.text = text.substr(begin, end - begin), .first = *first, .last = *last, .total = total};
}

}  // namespace weir::results::text
