#include "weir/results/text/first_view.hpp"

#include "weir/results/text/diff_view.hpp"
#include "weir/results/text/html.hpp"
#include "weir/results/text/log_view.hpp"
#include "weir/results/text/markdown.hpp"
#include "weir/results/text/room.hpp"
#include "weir/results/text/snapshot.hpp"

namespace weir::results::text {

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
      return with_beginning(outline_view(text, markdown_outline(text), share_of(room, 85)), 40);
    case Kind::snapshot:
      // One comes with every click, so it gets less. Its first lines name the page.
      return with_beginning(outline_view(text, snapshot_outline(text), share_of(room, 50)), 8);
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
