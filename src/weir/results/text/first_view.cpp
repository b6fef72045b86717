#include "weir/results/text/first_view.hpp"

#include "weir/results/text/diff_view.hpp"
#include "weir/results/text/html.hpp"
#include "weir/results/text/log_view.hpp"
#include "weir/results/text/markdown.hpp"
#include "weir/results/text/snapshot.hpp"

namespace weir::results::text {

namespace {

/// Appends as many of the text's first lines as fit, up to `most_lines` and a third of the room.
void append_beginning(FirstView& view, std::string_view text, std::size_t most_lines, const Room& room) {
  const std::string_view start = room.share(1, 3).prefix(text);
  std::vector<std::size_t> ends = {0};
  for (Line line(start); line.next() && ends.size() <= most_lines;) {
    ends.push_back(line.offset());
  }
  const auto render = [&](std::size_t lines) {
    return fmt::format("{}-- lines 1-{} --\n{}", view.body, lines, text.substr(0, ends[lines]));
  };
  if (const std::size_t lines = room.most_that_fit(ends.size() - 1, render); lines > 0) {
    view.body = render(lines);
    view.shows += ", then the beginning";
    view.beginning = ends[lines];
  }
}

}  // namespace

std::optional<FirstView> first_view(std::string_view text, Kind kind, const Room& room) {
  const auto with_beginning = [&](std::optional<FirstView> view, std::size_t most_lines) {
    if (view) {
      append_beginning(*view, text, most_lines, room);
    }
    return view;
  };
  switch (kind) {
    case Kind::log:
      return log_view(text, room);
    case Kind::prose:
      return with_beginning(outline_view(text, markdown_outline(text), room.share(85, 100)), 40);
    case Kind::snapshot:
      // One comes with every click, so it gets less. Its first lines name the page.
      return with_beginning(outline_view(text, snapshot_outline(text), room.share(50, 100)), 8);
    case Kind::html:
      // Its first lines are only metadata.
      return outline_view(text, html_outline(text), room);
    case Kind::diff:
      return with_beginning(diff_view(text, room), 40);
    case Kind::other:
      break;
  }
  return std::nullopt;
}

}  // namespace weir::results::text
