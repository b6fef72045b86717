#include "weir/results/formats/grid.hpp"

#include <algorithm>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/base/unique_names.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/formats/cell.hpp"
#include "weir/results/formats/column.hpp"
#include "weir/results/formats/readers.hpp"
#include "weir/results/formats/remarks.hpp"

namespace weir::results::formats {
namespace {

/// Files that were joined end to end repeat their header.
std::vector<std::uint32_t> record_rows(const Grid& grid, std::size_t header, std::size_t end) {
  std::vector<std::uint32_t> rows;
  for (std::size_t row = header + 1; row < end; ++row) {
    if (!grid.same_cells(row, header)) {
      rows.push_back(static_cast<std::uint32_t>(row));
    }
  }
  return rows;
}

std::vector<Column> survey(const Grid& grid, std::size_t header, const std::vector<std::uint32_t>& rows) {
  std::vector<Column> columns;
  UniqueNames names;
  const auto widen = [&](std::size_t width) {
    while (columns.size() < width) {
      const std::string_view name = trim(grid.cell(header, columns.size()));
      columns.emplace_back(
          names.take(name.empty() ? fmt::format("column_{}", columns.size() + 1) : std::string(name)));
    }
  };
  widen(grid.used_width(header));
  for (const std::size_t row : rows) {
    const std::size_t width = grid.used_width(row);
    widen(width);
    for (std::size_t column = 0; column < width; ++column) {
      columns[column].observe(grid.cell(row, column));
    }
  }
  return columns;
}

void note_odd_rows(const Grid& grid, std::size_t header, const std::vector<std::uint32_t>& rows,
                   std::vector<std::string>& notes) {
  const auto is_long = [&](std::size_t row) { return grid.used_width(row) > grid.width(header); };
  if (const auto first = std::ranges::find_if(rows, is_long); first != rows.end()) {
    notes.push_back(fmt::format("Rows with more cells than the header may be shifted: {}, first [{}].",
                                std::ranges::count_if(rows, is_long), first - rows.begin()));
  }
}

/// A last row labelled as a total would double every sum.
bool ends_in_total(const Grid& grid, const std::vector<std::uint32_t>& rows) {
  const auto is_total = [&](std::size_t row) {
    std::string label = to_lower(grid.cell(row, 0).substr(0, 20));
    std::erase_if(label, [](char c) { return c == '*' || c == ':'; });
    return label == "total" || label == "totals" || label == "grand total" || label == "合计" ||
           label == "总计";
  };
  return rows.size() > 2 && is_total(rows.back()) && std::ranges::count_if(rows, is_total) == 1;
}

/// A row of units, such as `kg` or `$`, right below the header and only above numbers.
bool starts_with_units(const Grid& grid, const std::vector<std::uint32_t>& rows) {
  constexpr std::size_t longest_unit = 12;
  for (std::size_t column = 0; rows.size() > 2 && column < grid.used_width(rows[0]); ++column) {
    const std::string_view cell = grid.cell(rows[0], column);
    const auto is_number = [&](std::size_t row) {
      return read_amount(grid.cell(row, column), '.') || read_amount(grid.cell(row, column), ',');
    };
    if (!cell.empty() && (cell.size() > longest_unit || is_number(rows[0]) || marks_missing(cell) ||
                          !is_number(rows[1]) || !is_number(rows[2]))) {
      return false;
    }
  }
  return rows.size() > 2;
}

/// Nothing if the keys, which every record repeats, would take too much memory.
std::optional<std::string> write_records(const Grid& grid, std::size_t header,
                                         const std::vector<std::uint32_t>& rows,
                                         const std::vector<Column>& columns) {
  std::vector<std::string> keys;
  std::size_t size = grid.bytes() + (3 * rows.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const bool is_padding = columns[i].filled() == 0 && grid.cell(header, i).empty();
    keys.push_back(is_padding ? "" : json::quote(columns[i].name()) + ':');
    size += (keys.back().size() + 5) * (columns[i].filled() + 1);
  }
  // Every record repeats the keys.
  constexpr std::size_t max_growth = 8;
  constexpr std::size_t always_affordable = std::size_t{512} << 20U;
  if (size > std::max(always_affordable, grid.bytes() * max_growth)) {
    return std::nullopt;
  }

  std::string text;
  text.reserve(size + json::padding);
  text += '[';
  for (const std::size_t row : rows) {
    // The first record names every column, in order; the others leave out what is empty.
    const bool is_first = row == rows.front();
    text += is_first ? "{" : ",{";
    const std::size_t width = is_first ? columns.size() : grid.used_width(row);
    for (std::size_t i = 0; i < width; ++i) {
      if (const std::string_view cell = grid.cell(row, i); !keys[i].empty() && (is_first || !cell.empty())) {
        text += keys[i];
        columns[i].append_json(text, cell);
        text += ',';
      }
    }
    text.back() = '}';
  }
  text += ']';
  return text;
}

}  // namespace

Grid::Grid(std::size_t source_bytes) {
  constexpr std::size_t bytes_of_short_cell = 8;
  text_.reserve(source_bytes);
  cell_starts_.reserve(source_bytes / bytes_of_short_cell);
}

void Grid::add_cell(std::string_view text) {
  text_ += text;
  cell_starts_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void Grid::end_row() {
  if (cell_starts_[row_starts_.back()] == text_.size()) {
    cell_starts_.resize(row_starts_.back() + 1);
  } else {
    row_starts_.push_back(static_cast<std::uint32_t>(cell_starts_.size() - 1));
  }
}

std::size_t Grid::used_width(std::size_t row) const {
  std::size_t used = width(row);
  while (cell(row, used - 1).empty()) {
    --used;
  }
  return used;
}

bool Grid::same_cells(std::size_t row, std::size_t other) const {
  for (std::size_t column = 0; column < std::max(width(row), width(other)); ++column) {
    if (cell(row, column) != cell(other, column)) {
      return false;
    }
  }
  return true;
}

std::string Grid::text(std::size_t begin, std::size_t end, std::string_view separator) const {
  std::string lines;
  for (std::size_t row = begin; row < end; ++row) {
    const std::size_t used = used_width(row);
    for (std::size_t column = 0; column < used; ++column) {
      (lines += cell(row, column)) += column + 1 == used ? "\n" : separator;
    }
  }
  return lines;
}

std::optional<Data> to_records(Grid grid, std::size_t header, std::size_t end, Format format) {
  auto rows = record_rows(grid, header, end);
  std::string total;
  if (ends_in_total(grid, rows)) {
    total = grid.text(rows.back(), rows.back() + 1, " | ");
    rows.pop_back();
  }
  std::string units;
  if (starts_with_units(grid, rows)) {
    units = grid.text(rows.front(), rows.front() + 1, " | ");
    rows.erase(rows.begin());
  }
  std::vector<Column> columns = survey(grid, header, rows);
  std::vector<std::string> notes = settle(columns);
  note_odd_rows(grid, header, rows, notes);
  auto text = write_records(grid, header, rows, columns);
  // Parsing needs the most memory, and no longer needs the cells.
  std::exchange(grid, Grid(0));
  auto data = text && total.size() <= max_surrounding ? parse_data(*std::move(text), format) : std::nullopt;
  if (data) {
    data->notes = std::move(notes);
  }
  return surround(std::move(data), units, total);
}

}  // namespace weir::results::formats
