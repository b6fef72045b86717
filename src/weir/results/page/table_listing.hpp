// Pages of a table: a header line, then whole rows. A line longer than a page is paged inside.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "weir/results/page/listing.hpp"

namespace weir::results {

class TableListing : public Listing {
public:
  struct Table {
    /// Lines are JSON arrays, with no line break.
    std::string header;
    std::size_t rows = 0;
    /// Called only for the rows of a page, counting from 0.
    std::function<std::string(std::size_t)> row;
    std::size_t rows_per_page = unlimited;
    /// The bytes that `row` keeps alive, beyond the result.
    std::size_t memory = 0;
  };

  explicit TableListing(Table table) : table_(std::move(table)) {}

  bool has(Position position) const override;
  Piece piece(Position position, const Room& room) const override;
  Piece preview(const Room& room, Preview size) const override;
  std::size_t memory() const override { return table_.memory + table_.header.size(); }

private:
  /// Line 0 is the header.
  std::shared_ptr<const std::string> line(std::size_t index) const;
  Piece whole_rows(std::size_t index, const Room& room, std::size_t most_rows) const;
  Piece inside_line(Position position, const Room& room) const;
  std::optional<Position> after(std::size_t index) const;
  Detail rows_place(std::size_t first, std::size_t last) const;

  Table table_;
  /// The last long line, so that paging inside it does not render it again for each page.
  mutable std::mutex mutex_;
  mutable std::size_t long_index_ = 0;
  mutable std::shared_ptr<const std::string> long_line_;
};

}  // namespace weir::results
