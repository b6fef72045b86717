#include "weir/results/page/digest_listing.hpp"

#include "weir/results/page/marker.hpp"
#include "weir/results/text/first_view.hpp"

namespace weir::results {
namespace {

/// Drops a partial first line, unless it is most of the text.
std::string_view from_line_start(std::string_view text) {
  const std::size_t start = text.find('\n') + 1;
  return start < text.size() / 2 ? text.substr(start) : text;
}

}  // namespace

Piece DigestListing::preview(const Room& room, Preview size) const {
  if (room.holds(text())) {
    return piece({}, room);
  }
  const Room small = room.at_most(size.partial);
  auto view = text::first_view(text(), kind_, small);
  if (!view) {
    return piece({}, small);
  }
  const bool reads_on = view->beginning > 0 && view->beginning < text().size();
  return {.body = std::move(view->body),
          .place = {{"lines", fmt::format("some of {}", total_lines())}, {"shows", view->shows}},
          .next = reads_on ? std::optional(Position{.index = view->beginning}) : std::nullopt,
          .has_gaps = true};
}

Piece ErrorListing::preview(const Room& room, Preview size) const {
  if (room.holds(text())) {
    return piece({}, room);
  }
  const Room small = room.at_most(size.whole).less(marker_room);
  const std::string_view start = take_lines(text(), small.share(1, 3));
  const std::string_view rest = text().substr(start.size());
  const std::string_view end = from_line_start(small.after(start).suffix(rest));
  const std::string_view gap = rest.substr(0, rest.size() - end.size());
  if (gap.empty()) {
    return piece({}, room);
  }
  const std::size_t last_before = line_at(start.size() - 1);
  const std::size_t first_after = line_at(text().size() - std::max<std::size_t>(end.size(), 1));
  // A gap inside a line is told in bytes.
  const bool by_lines = first_after > last_before;
  const std::size_t total = by_lines ? total_lines() : text().size();
  const std::string parts = fmt::format(
      "{} and {} of {}", range_in_words(1, by_lines ? last_before : start.size()),
      range_in_words(by_lines ? first_after : std::min(total - end.size() + 1, total), total), total);
  return {.body = fmt::format("{}{}{}{}", start, marker_for_text(gap), gap.ends_with('\n') ? "\n" : "", end),
          .place = {{by_lines ? "lines" : "bytes", parts}},
          .next = Position{.index = start.size()}};
}

}  // namespace weir::results
