// Rows of text cells, as CSV and Markdown tables hold them, and their conversion to typed records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/formats/data.hpp"

namespace weir::results::formats {

class Grid {
public:
  explicit Grid(std::size_t source_bytes);

  void add_cell(std::string_view text);
  /// A row whose cells are all empty is dropped.
  void end_row();

  std::size_t rows() const { return row_starts_.size() - 1; }
  std::size_t bytes() const { return text_.size(); }
  std::size_t width(std::size_t row) const { return row_starts_[row + 1] - row_starts_[row]; }
  /// The width without the empty cells at the end.
  std::size_t used_width(std::size_t row) const;
  /// Empty past the row's end.
  std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) {
      return {};
    }
    const std::size_t index = row_starts_[row] + column;
    return {text_.data() + cell_starts_[index], cell_starts_[index + 1] - cell_starts_[index]};
  }
  bool same_cells(std::size_t row, std::size_t other) const;
  /// The rows from `begin` up to `end`, a line each.
  std::string text(std::size_t begin, std::size_t end, std::string_view separator) const;

private:
  std::string text_;
  std::vector<std::uint32_t> cell_starts_ = {0};
  std::vector<std::uint32_t> row_starts_ = {0};
};

/// The rows after `header` and before `end`, as objects. Nothing if they would be many times the grid's size.
std::optional<Data> to_records(Grid grid, std::size_t header, std::size_t end, Format format);

}  // namespace weir::results::formats
