// Pages of text: exact slices, cut at a line's end where one is near.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/page/listing.hpp"

namespace weir::results {

/// Text, and whatever keeps it alive.
struct SharedText {
  std::string_view view;
  std::shared_ptr<const void> owner;

  static SharedText of(std::shared_ptr<const std::string> text);
};

class TextListing : public Listing {
public:
  /// For lines out of a longer text.
  struct Numbering {
    std::size_t first = 1;
    std::size_t total = 0;
  };

  explicit TextListing(SharedText text);
  TextListing(SharedText text, Numbering numbering);
  /// Lines that weir wrote, whose own numbers would mean nothing to the reader.
  explicit TextListing(std::string report);

  bool has(Position position) const override;
  Piece piece(Position position, const Room& room) const override;
  Piece preview(const Room& room, Preview size) const override;
  std::size_t memory() const override { return text_.view.size(); }

protected:
  std::string_view text() const { return text_.view; }
  std::size_t line_at(std::size_t offset) const;
  std::size_t total_lines() const { return numbering_.total; }

private:
  std::vector<Detail> place_of(std::size_t begin, std::size_t end) const;

  SharedText text_;
  Numbering numbering_;
  bool is_report_ = false;
  /// The line breaks before each block, so that no page counts from the start.
  std::vector<std::size_t> breaks_before_;
};

/// Whether a page may end inside a line, rather than leave half of its room unused.
enum class Cut { to_fill_pages, only_long_lines };

/// The start of `text` that fits. Never empty unless `text` is.
std::string_view take_lines(std::string_view text, const Room& room, Cut cut = Cut::to_fill_pages);

/// "3-7", or "3".
std::string range_in_words(std::size_t first, std::size_t last);

}  // namespace weir::results
