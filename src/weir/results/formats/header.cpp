#include "weir/results/formats/header.hpp"

#include <algorithm>
#include <map>

#include "weir/base/text.hpp"
#include "weir/results/formats/cell.hpp"

namespace weir::results::formats {
namespace {

constexpr std::size_t max_title_rows = 12;
constexpr std::size_t max_plain_title_rows = 4;
constexpr std::size_t max_footer_rows = 3;
constexpr std::size_t judged_rows = 200;

std::size_t judged_end(const Grid& grid) {
  return std::min(grid.rows(), judged_rows);
}

bool holds_time(std::string_view cell) {
  for (std::size_t at = cell.find(':', 1); at < cell.size() - 1; at = cell.find(':', at + 1)) {
    if (is_digit(cell[at - 1]) && is_digit(cell[at + 1])) {
      return true;
    }
  }
  return false;
}

/// What a header would not hold.
bool is_value(std::string_view cell) {
  return !cell.empty() &&
         (read_amount(cell, '.') || read_amount(cell, ',') || std::ranges::all_of(cell, is_digit) ||
          is_date(cell) || !read_boolean(cell).empty());
}

bool is_period(std::string_view cell) {
  return (cell.size() == 4 && (cell.starts_with("19") || cell.starts_with("20"))) || is_date(cell);
}

bool is_name(std::string_view cell) {
  constexpr std::size_t max_name_bytes = 300;
  const auto count = [&](char c) { return std::ranges::count(cell, c); };
  return cell.size() <= max_name_bytes && cell.find_first_of("={}\t") == std::string_view::npos &&
         count('(') == count(')') && count('[') == count(']') && count('"') % 2 == 0 &&
         !cell.starts_with('<') && !contains(cell, "//") && !cell.starts_with("- ") &&
         !cell.starts_with("* ") && !cell.ends_with(';') && !contains(cell, "---") && !holds_time(cell);
}

/// Names, though a run of years or dates may follow the first.
bool could_be_header(const Grid& grid, std::size_t row) {
  std::size_t periods = 0;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    const std::string_view cell = grid.cell(row, column);
    if (is_value(cell) ? column == 0 || !is_period(cell) : !is_name(cell)) {
      return false;
    }
    periods += is_value(cell) ? 1 : 0;
  }
  return periods != 1;
}

struct Widths {
  std::size_t usual = 0;
  /// Of the rows that have the usual width, without the columns that are empty in all.
  std::size_t used = 0;
};

Widths widths_of(const Grid& grid) {
  std::map<std::size_t, std::pair<std::size_t, std::size_t>> rows_and_used;
  for (std::size_t row = 0; row < judged_end(grid); ++row) {
    auto& [rows, used] = rows_and_used[grid.width(row)];
    ++rows;
    used = std::max(used, grid.used_width(row));
  }
  Widths widths;
  std::size_t most = 0;
  for (const auto& [width, tally] : rows_and_used) {
    if (width > 1 && tally.first >= most) {
      most = tally.first;
      widths = {.usual = width, .used = tally.second};
    }
  }
  return widths;
}

bool is_title(const Grid& grid, std::size_t row, const Widths& widths) {
  std::size_t filled = 0;
  for (std::size_t column = 0; column < grid.width(row); ++column) {
    filled += grid.cell(row, column).empty() ? 0 : 1;
  }
  const std::string_view first = grid.cell(row, 0);
  if (first.starts_with("# ") && !first.starts_with("# of ")) {
    return true;
  }
  return grid.used_width(row) < widths.used && (filled * 2 <= widths.used || grid.width(row) < widths.used ||
                                                first.ends_with(':') || !could_be_header(grid, row));
}

struct Evidence {
  /// A column of numbers or dates lies below a name.
  bool has_values = false;
  /// A cell of the supposed header turns up among the values of its column.
  bool header_recurs = false;
  bool has_short_names = true;
};

Evidence weigh(const Grid& grid, std::size_t header) {
  constexpr std::ptrdiff_t max_spaces = 3;
  Evidence evidence;
  std::vector<std::size_t> rows;
  for (std::size_t row = header + 1; row < judged_end(grid); ++row) {
    if (!grid.same_cells(row, header)) {
      rows.push_back(row);
    }
  }
  for (std::size_t column = 0; column < grid.width(header); ++column) {
    const std::string_view name = grid.cell(header, column);
    const auto count = [&](auto test) {
      return static_cast<std::size_t>(
          std::ranges::count_if(rows, [&](std::size_t row) { return test(grid.cell(row, column)); }));
    };
    evidence.has_values = evidence.has_values || count(is_value) * 2 > rows.size();
    evidence.header_recurs =
        evidence.header_recurs ||
        (!name.empty() && count([&](std::string_view cell) { return cell == name; }) * 10 > rows.size());
    evidence.has_short_names = evidence.has_short_names && std::ranges::count(name, ' ') <= max_spaces &&
                               !name.ends_with('.') && !contains(name, ": ");
  }
  return evidence;
}

struct Fit {
  std::size_t exact = 0;
  std::size_t shorter = 0;
  std::size_t rows = 0;
};

Fit fit_of(const Grid& grid, std::size_t header, std::size_t end) {
  const std::size_t named = grid.used_width(header);
  Fit fit{.rows = end - header - 1};
  for (std::size_t row = header + 1; row < end; ++row) {
    if (grid.used_width(row) <= grid.width(header) && grid.width(row) > 1) {
      ++(grid.width(row) >= named ? fit.exact : fit.shorter);
    }
  }
  return fit;
}

}  // namespace

std::optional<std::size_t> find_header(const Grid& grid, bool spaced) {
  const Widths widths = widths_of(grid);
  std::size_t header = 0;
  while (header < std::min(grid.rows(), max_title_rows) && is_title(grid, header, widths)) {
    ++header;
  }
  if (widths.used < 2 || header + 1 >= grid.rows() || grid.used_width(header) < 2 ||
      !could_be_header(grid, header)) {
    return std::nullopt;
  }
  const std::size_t end = std::min(find_end(grid, header), judged_rows);
  const Evidence evidence = weigh(grid, header);
  if (evidence.header_recurs || !keeps_its_width(grid, header, end)) {
    return std::nullopt;
  }
  // With no numbers or dates to go by, the layout alone must be beyond doubt.
  const Fit fit = fit_of(grid, header, end);
  const bool is_regular = fit.rows > 1 && fit.exact * 10 >= fit.rows * 9 && !grid.cell(header, 0).empty();
  const bool is_plain = header <= max_plain_title_rows && is_regular;
  const bool is_table = evidence.has_values ? evidence.has_short_names || (!spaced && is_regular)
                                            : evidence.has_short_names && is_plain &&
                                                  (!spaced || (widths.used > 2 && fit.exact == fit.rows));
  return is_table ? std::optional(header) : std::nullopt;
}

bool keeps_its_width(const Grid& grid, std::size_t header, std::size_t end) {
  const Fit fit = fit_of(grid, header, end);
  const std::size_t strays = fit.rows - fit.exact - fit.shorter;
  return fit.exact > 0 && strays <= std::max<std::size_t>(fit.rows / 10, fit.rows > 2 ? 1 : 0);
}

std::size_t find_end(const Grid& grid, std::size_t header) {
  std::size_t end = grid.rows();
  while (end > header + 2 && grid.rows() - end < max_footer_rows && grid.width(end - 1) == 1) {
    --end;
  }
  return end;
}

}  // namespace weir::results::formats
