#include "weir/results/formats/remarks.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::results::formats {
namespace {

bool closes_its_brackets(std::string_view text) {
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  return count('{') <= count('}') && count('[') <= count(']') && count('(') <= count(')');
}

/// A few lines, none of which starts with one of `marks`.
bool is_remark(std::string_view text, std::initializer_list<std::string_view> marks) {
  constexpr std::size_t max_lines = 12;
  std::size_t lines = 0;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    lines += line.empty() ? 0 : 1;
    if (std::ranges::any_of(marks, [&](std::string_view mark) { return line.starts_with(mark); })) {
      return false;
    }
  }
  return lines <= max_lines;
}

std::string join_lines(std::string_view first, std::string_view second) {
  return std::string(first) + (first.empty() || second.empty() ? "" : "\n") + std::string(second);
}

}  // namespace

bool are_remarks(std::string_view before, std::string_view after, std::size_t data_bytes) {
  constexpr std::size_t always_little = 500;
  before = trim(before);
  after = trim(after);
  if (std::max(before.size(), after.size()) > max_surrounding ||
      before.size() + after.size() > std::max(always_little, data_bytes / 4)) {
    return false;
  }
  const bool is_expression =
      before.ends_with('=') || !closes_its_brackets(before) || after.find_first_of(",;)]}") == 0;
  return !is_expression && is_remark(before, {"```", "|", "{"}) && is_remark(after, {"```", "|", "##"});
}

std::optional<Data> surround(std::optional<Data> data, std::string_view before, std::string_view after) {
  if (data) {
    data->before = join_lines(trim(before), data->before);
    data->after = join_lines(data->after, trim(after));
  }
  return data;
}

std::string_view take_line(std::string_view& text) {
  const auto size = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

}  // namespace weir::results::formats
