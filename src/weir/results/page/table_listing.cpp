#include "weir/results/page/table_listing.hpp"

#include <algorithm>

#include "weir/base/utf8.hpp"
#include "weir/results/page/text_listing.hpp"

namespace weir::results {
namespace {

constexpr std::size_t whole_preview_rows = 50;
constexpr std::size_t partial_preview_rows = 10;
/// Fewer show too little of what the values look like, however wide they are.
constexpr std::size_t fewest_preview_rows = 3;

/// Takes the room for a line and its break, if there is enough. The break joins the line's last token.
bool take_room(Room& room, const std::string& line) {
  constexpr std::size_t plainly_long = 4096;
  if (line.size() > plainly_long && !room.holds(line)) {
    return false;
  }
  const Room needed = room_for(line + '\n');
  const bool fits = room.covers(needed);
  room = fits ? room.less(needed) : room;
  return fits;
}

}  // namespace

bool TableListing::has(Position position) const {
  if (position.index > table_.rows) {
    return false;
  }
  const auto text = line(position.index);
  return position.within < text->size() && !utf8::is_continuation((*text)[position.within]);
}

Piece TableListing::piece(Position position, const Room& room) const {
  return position.within > 0 ? inside_line(position, room)
                             : whole_rows(position.index, room, table_.rows_per_page);
}

Piece TableListing::preview(const Room& room, Preview size) const {
  if (table_.rows_per_page != unlimited || size.whole == unlimited) {
    return piece({}, room);
  }
  if (table_.rows <= whole_preview_rows) {
    if (Piece all = whole_rows(0, room.at_most(size.whole), table_.rows); !all.next) {
      return all;
    }
  }
  Piece some = whole_rows(0, room.at_most(size.partial), partial_preview_rows);
  return !some.next || some.next->index > fewest_preview_rows ? some
                                                              : whole_rows(0, room, fewest_preview_rows);
}

std::shared_ptr<const std::string> TableListing::line(std::size_t index) const {
  constexpr std::size_t worth_keeping = 4096;
  const std::lock_guard lock(mutex_);
  if (long_line_ && long_index_ == index) {
    return long_line_;
  }
  auto text = std::make_shared<const std::string>(index == 0 ? table_.header : table_.row(index - 1));
  if (text->size() > worth_keeping) {
    long_index_ = index;
    long_line_ = text;
  }
  return text;
}

Piece TableListing::whole_rows(std::size_t index, const Room& room, std::size_t most_rows) const {
  // A header that would crowd out the rows is shown once, on pages of its own.
  const bool has_header = room.share(2, 3).holds(table_.header);
  if (!has_header && index == 0) {
    return inside_line({}, room);
  }
  std::string body = has_header ? table_.header + '\n' : "";
  Room left = room.after(body);
  const std::size_t first = std::max<std::size_t>(index, 1);
  std::size_t end = first;
  for (; end <= table_.rows && end - first < std::max<std::size_t>(most_rows, 1); ++end) {
    const auto row = line(end);
    if (!take_room(left, *row)) {
      break;
    }
    body += *row;
    body += '\n';
  }
  if (end == first && first <= table_.rows) {
    Piece start = inside_line({.index = first}, left);
    start.body.insert(0, body);
    return start;
  }
  body.pop_back();
  return {.body = std::move(body), .place = {rows_place(first, end - 1)}, .next = after(end - 1)};
}

Piece TableListing::inside_line(Position position, const Room& room) const {
  const auto text = line(position.index);
  const std::string_view slice = take_lines(std::string_view(*text).substr(position.within), room);
  const std::size_t end = position.within + slice.size();
  return {
      .body = std::string(slice),
      .place = {rows_place(position.index, position.index),
                {"bytes", fmt::format("{} of this {}'s {}", range_in_words(position.within + 1, end),
                                      position.index == 0 ? "header" : "row", text->size())}},
      .next = end < text->size() ? Position{.index = position.index, .within = end} : after(position.index)};
}

std::optional<Position> TableListing::after(std::size_t index) const {
  return index < table_.rows ? std::optional(Position{.index = index + 1}) : std::nullopt;
}

Detail TableListing::rows_place(std::size_t first, std::size_t last) const {
  return {"rows", fmt::format("{} of {}", range_in_words(std::min(first, last), last), table_.rows)};
}

}  // namespace weir::results
