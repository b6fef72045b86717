#include "weir/results/reader.hpp"

#include "weir/results/read/answer.hpp"

namespace weir::results {
namespace {

tl::unexpected<Error> unknown_cursor(const Cursor& cursor) {
  return fail("no page has the cursor {}; copy one from the first line of a page", cursor.text());
}

}  // namespace

Result<std::string> Reader::read(const ReadRequest& request, const Room& room) {
  const auto source = library_.find({caller_, request.result});
  if (!source) {
    return fail(source.error());
  }
  if (request.cursor) {
    const auto behind = query_behind(*request.cursor);
    if (!behind) {
      return fail(behind.error());
    }
    // A model may repeat its query beside the cursor. Another query starts afresh.
    if (request.query == Query() || request.query == *behind) {
      return read_on(**source, *request.cursor, *behind, room);
    }
  }
  return answer(**source, request.query).map([&](const Answer& answer) {
    PageRequest first{.at = {.result = request.result, .view = view_of(request.query, answer)}, .room = room};
    Page page = make_page(answer, first);
    if (const auto kept = page.has_cursor ? keep_view(request.result, request.query, answer) : Result<>();
        !kept) {
      first.not_kept = "the store cannot be written";
      page = make_page(answer, first);
    }
    return std::move(page.text);
  });
}

Result<Answer> Reader::answer(const Source& source, const Query& query) {
  return answer_query(source, query,
                      [this](std::string_view id) { return library_.find({caller_, std::string(id)}); });
}

Result<> Reader::keep_view(const std::string& result, const Query& query, const Answer& answer) {
  const std::string view = view_of(query, answer);
  library_.hold_answer({caller_, result}, view, answer);
  return view == first_view || view == full_view
             ? Result<>()
             : library_.store().put_note({caller_, result}, view, query.text());
}

Result<Query> Reader::query_behind(const Cursor& cursor) {
  if (cursor.view == first_view || cursor.view == full_view) {
    return Query{.full = cursor.view == full_view};
  }
  const auto note = library_.store().get_note({caller_, cursor.result}, cursor.view);
  if (!note) {
    return fail("cannot read result {}: {}", cursor.result, note.error().message);
  }
  if (!*note) {
    return unknown_cursor(cursor);
  }
  return json::Document::parse(**note).and_then(
      [](const json::Document& arguments) { return Query::parse(arguments.root()); });
}

Result<std::string> Reader::read_on(const Source& source, const Cursor& cursor, const Query& query,
                                    const Room& room) {
  const store::Key key = {caller_, cursor.result};
  auto held = library_.held_answer(key, cursor.view);
  if (!held) {
    auto again = answer(source, query);
    if (!again) {
      return fail(again.error());
    }
    if (view_of(query, *again) != cursor.view) {
      return fail(
          "the query behind this cursor now gives other rows, as with random() or the time; run it again");
    }
    library_.hold_answer(key, cursor.view, *again);
    held = *std::move(again);
  }
  if (!held->listing->has(cursor.position)) {
    return unknown_cursor(cursor);
  }
  return make_page(*held, {.at = cursor, .room = room}).text;
}

std::string view_of(const Query& query, const Answer& answer) {
  if (query == Query()) {
    return std::string(first_view);
  }
  return query == Query{.full = true} ? std::string(full_view) : view_name(query.text() + answer.fingerprint);
}

}  // namespace weir::results
