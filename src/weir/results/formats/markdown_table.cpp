#include "weir/base/text.hpp"
#include "weir/results/formats/grid.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"

namespace weir::results::formats {
namespace {

/// `|---|:-:|`, or the `+---+---+` of a SQL shell.
bool is_rule(std::string_view line) {
  return line.find_first_not_of("-|:+ \t") == std::string_view::npos && contains(line, "-") &&
         line.find_first_of("|+") != std::string_view::npos;
}

bool is_border(std::string_view line) {
  return line.starts_with('+') && is_rule(line);
}

/// Where a table has no outer pipes, a row that starts with one starts with an empty cell.
void add_row(Grid& grid, std::string_view line, bool has_outer_pipes) {
  line = trim(line);
  line.remove_prefix(has_outer_pipes && line.starts_with('|') ? 1 : 0);
  std::string cell;
  for (const char c : line) {
    if (c != '|') {
      cell += c;
    } else if (cell.ends_with('\\')) {
      cell.back() = '|';
    } else {
      grid.add_cell(trim(cell));
      cell.clear();
    }
  }
  if (!cell.empty()) {
    grid.add_cell(trim(cell));
  }
  grid.end_row();
}

/// Where the first line that has a rule below it starts.
std::optional<std::size_t> find_table(std::string_view text) {
  constexpr std::size_t max_header_bytes = std::size_t{1} << 20U;
  std::string_view rest = text.substr(0, max_header_bytes);
  std::string_view line = take_line(rest);
  while (!rest.empty() && static_cast<std::size_t>(line.data() - text.data()) <= max_surrounding) {
    const std::string_view next = take_line(rest);
    if (contains(line, "|") && is_rule(next)) {
      return line.data() - text.data();
    }
    line = next;
  }
  return std::nullopt;
}

std::string_view without_top_border(std::string_view before) {
  before = trim(before);
  const std::size_t last_line = before.find_last_of("\r\n") + 1;
  return is_border(before.substr(last_line)) ? before.substr(0, last_line) : before;
}

}  // namespace

std::optional<Data> read_markdown_table(std::string_view text) {
  const auto start = find_table(text);
  if (!start) {
    return std::nullopt;
  }
  std::string_view after = text.substr(*start);
  const std::string_view header = trim(take_line(after));
  take_line(after);
  Grid grid(after.size());
  add_row(grid, header, header.starts_with('|'));
  if (grid.rows() == 0) {
    return std::nullopt;
  }
  for (std::string_view rest = after; !rest.empty(); after = rest) {
    const std::string_view line = take_line(rest);
    if (contains(line, "|")) {
      add_row(grid, line, header.starts_with('|'));
    } else if (!is_border(line)) {
      break;
    }
  }
  const std::string_view before = without_top_border(text.substr(0, *start));
  if (grid.rows() < 2 || !are_remarks(before, after, text.size() - before.size() - after.size())) {
    return std::nullopt;
  }
  const std::size_t end = grid.rows();
  return surround(to_records(std::move(grid), 0, end, Format::markdown_table), before, after);
}

}  // namespace weir::results::formats
