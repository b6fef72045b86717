#include "weir/results/page/text_listing.hpp"

#include <algorithm>

#include "weir/base/byte_mask.hpp"
#include "weir/base/utf8.hpp"

namespace weir::results {
namespace {

constexpr std::size_t block_size = std::size_t{1} << 16U;

std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && utf8::is_continuation(text[size])) {
    ++size;
  }
  return text.substr(0, size);
}

}  // namespace

SharedText SharedText::of(std::shared_ptr<const std::string> text) {
  const std::string_view whole = *text;
  return {.view = whole, .owner = std::move(text)};
}

TextListing::TextListing(SharedText text) : text_(std::move(text)), breaks_before_{0} {
  const std::string_view whole = text_.view;
  for (std::size_t start = 0; start < whole.size(); start += block_size) {
    breaks_before_.push_back(breaks_before_.back() +
                             byte_mask::count_line_breaks(whole.substr(start, block_size)));
  }
  numbering_.total = whole.empty() ? 0 : line_at(whole.size() - 1);
}

TextListing::TextListing(SharedText text, Numbering numbering) : TextListing(std::move(text)) {
  numbering_ = numbering;
}

TextListing::TextListing(std::string report)
    : text_(SharedText::of(std::make_shared<const std::string>(std::move(report)))), is_report_(true) {}

bool TextListing::has(Position position) const {
  return position.within == 0 && position.index < text().size() &&
         !utf8::is_continuation(text()[position.index]);
}

Piece TextListing::piece(Position position, const Room& room) const {
  const std::string_view slice =
      take_lines(text().substr(position.index), room, is_report_ ? Cut::only_long_lines : Cut::to_fill_pages);
  const std::size_t end = position.index + slice.size();
  return {.body = std::string(slice),
          .place = place_of(position.index, end),
          .next = end < text().size() ? std::optional(Position{.index = end}) : std::nullopt};
}

Piece TextListing::preview(const Room& room, Preview size) const {
  return piece({}, room.at_most(room.at_most(size.whole).holds(text()) ? size.whole : size.partial));
}

std::size_t TextListing::line_at(std::size_t offset) const {
  const std::size_t block = offset / block_size;
  return numbering_.first + breaks_before_[block] +
         byte_mask::count_line_breaks(text().substr(block * block_size, offset % block_size));
}

std::vector<Detail> TextListing::place_of(std::size_t begin, std::size_t end) const {
  std::vector<Detail> place;
  if (is_report_ || begin == end || (total_lines() == 1 && end - begin == text().size())) {
    return place;
  }
  place.emplace_back(
      "lines", fmt::format("{} of {}", range_in_words(line_at(begin), line_at(end - 1)), total_lines()));
  const auto is_inside_line = [&](std::size_t at) {
    return at > 0 && at < text().size() && text()[at - 1] != '\n';
  };
  if (is_inside_line(begin) || is_inside_line(end)) {
    place.emplace_back("bytes", fmt::format("{} of {}", range_in_words(begin + 1, end), text().size()));
  }
  return place;
}

std::string_view take_lines(std::string_view text, const Room& room, Cut cut) {
  const std::string_view slice = room.prefix(text);
  if (slice.size() == text.size()) {
    return slice;
  }
  const std::size_t line_end = slice.rfind('\n') + 1;
  if (line_end > 0 && (cut == Cut::only_long_lines || line_end >= slice.size() / 2)) {
    return slice.substr(0, line_end);
  }
  return slice.empty() ? first_character(text) : slice;
}

std::string range_in_words(std::size_t first, std::size_t last) {
  return first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
}

}  // namespace weir::results
