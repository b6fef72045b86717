#include "weir/results/page/page.hpp"

#include <algorithm>

namespace weir::results {
namespace {

constexpr std::size_t whole_preview_tokens = 2000;
constexpr std::size_t partial_preview_tokens = 1000;

/// What the place and the cursor usually take. They are known only once the body is.
constexpr Room usual_place = {.tokens = 48, .bytes = 130, .line_breaks = 0};

Preview preview_beside(std::size_t envelope_tokens) {
  // A long envelope, such as one with the server's cursor, does not crowd out the rows.
  return {.whole = whole_preview_tokens - std::min(envelope_tokens, whole_preview_tokens / 2),
          .partial = partial_preview_tokens - std::min(envelope_tokens, partial_preview_tokens / 3)};
}

}  // namespace

Page make_page(const Answer& answer, const PageRequest& request) {
  const bool is_first = request.at.position == Position();
  const bool is_kept = request.not_kept.empty();
  Envelope envelope{.result = request.at.result,
                    .not_kept = request.not_kept,
                    .is_error = request.is_error,
                    .truncated = true,
                    .is_first = is_first,
                    .caption = is_first ? answer.caption : Caption()};
  const Room room = request.room.less(usual_place);
  envelope.shrink_to(room.share(3, 4));
  Room body_room = room.after(envelope.line());
  const Preview preview = preview_beside(request.room.tokens - body_room.tokens);

  while (true) {
    // With no way to read on, a short preview would only lose more.
    Piece piece = is_first && answer.previewed
                      ? answer.listing->preview(body_room, is_kept ? preview : Preview{unlimited, unlimited})
                      : answer.listing->piece(request.at.position, body_room);
    const bool has_cursor = piece.next && is_kept;
    envelope.truncated = piece.next || piece.has_gaps || envelope.caption.has_gaps;
    envelope.place = std::move(piece.place);
    envelope.cursor = has_cursor ? Cursor{request.at.result, request.at.view, *piece.next}.text() : "";
    std::string text = envelope.line() + piece.body;
    if (request.room.holds(text) || body_room.tokens == 0) {
      return {.text = std::move(text), .has_cursor = has_cursor};
    }
    body_room = body_room.less(usual_place.share(1, 4));
  }
}

}  // namespace weir::results
