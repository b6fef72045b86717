#include "weir/results/text/room.hpp"

#include <algorithm>
#include <vector>

#include "weir/json/escape.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results::text {

bool fits(std::string_view body, const Room& room) {
  return tokens::fits(body, room.tokens) && count_lines(body) <= room.lines &&
         json::quoted_size(body) <= room.bytes;
}

Room share_of(const Room& room, std::size_t percent) {
  const auto share = [&](std::size_t whole) {
    return (whole / 100 * percent) + (whole % 100 * percent / 100);
  };
  return {.tokens = share(room.tokens), .bytes = share(room.bytes), .lines = share(room.lines)};
}

std::size_t most_that_fit(std::size_t most, const Room& room,
                          const std::function<std::string(std::size_t)>& render) {
  // Every item takes a token at least. Trying them all first matters: a whole list needs no notes on gaps.
  std::size_t high = std::min(most, room.tokens);
  std::size_t low = 0;
  for (std::size_t tried = high; low < high; tried = high - ((high - low) / 2)) {
    if (fits(render(tried), room)) {
      low = tried;
    } else {
      high = tried - 1;
    }
  }
  return low;
}

void append_beginning(FirstView& view, std::string_view text, std::size_t most_lines, const Room& room) {
  const std::string_view start = tokens::prefix(text, room.tokens / 3);
  std::vector<std::size_t> ends = {0};
  for (Line line(start); line.next() && ends.size() <= most_lines;) {
    ends.push_back(line.offset());
  }
  const auto render = [&](std::size_t lines) {
    return fmt::format("{}-- lines 1-{} --\n{}", view.body, lines, text.substr(0, ends[lines]));
  };
  if (const std::size_t lines = most_that_fit(ends.size() - 1, room, render); lines > 0) {
    view.body = render(lines);
    view.shows += ", then the beginning";
    view.beginning = ends[lines];
  }
}

}  // namespace weir::results::text
