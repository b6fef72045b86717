#include "weir/results/read/answer.hpp"

#include <algorithm>

#include "weir/json/escape.hpp"
#include "weir/results/read/overview.hpp"
#include "weir/results/read/search.hpp"
#include "weir/results/read/tables.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/results/text/since.hpp"

namespace weir::results {
namespace {

Result<Answer> answer_lines(const Scope& scope, std::string_view range) {
  const Subject::Text& whole = scope.subject->lines();
  return text::select_lines(*whole, range).map([&](const text::Slice& slice) {
    return Answer{.listing =
                      std::make_shared<const TextListing>(SharedText{.view = slice.text, .owner = whole},
                                                          TextListing::Numbering{slice.first, slice.total})};
  });
}

Result<Answer> answer_range(const Scope& scope) {
  const auto inner = scope.is_document() ? std::nullopt : scope.inner_text();
  if (!inner) {
    return answer_lines(scope, scope.query.lines);
  }
  return answer_lines(scope.narrowed_to(*inner), scope.query.lines).map([&](Answer answer) {
    answer.caption.details.emplace_back("path", join_paths(scope.base_path(), inner->text.path));
    return answer;
  });
}

Result<Answer> answer_tail(const Scope& scope) {
  return answer_lines(scope, fmt::format("-{}", *scope.query.tail_lines)).map([&](Answer answer) {
    answer.caption = {.advice = {"grep or lines for earlier lines"},
                      .editable = scope.is_file(),
                      .has_gaps = text::count_lines(*scope.subject->lines()) > *scope.query.tail_lines};
    return answer;
  });
}

/// A line for each scalar of a JSON subject, with its path. Nothing for other subjects, or if long keys,
/// which every path repeats, would make that much larger than the JSON.
std::optional<std::string> value_lines(const Subject& subject) {
  if (subject.data() == nullptr || subject.data()->format != formats::Format::json) {
    return std::nullopt;
  }
  const json::Value root = subject.data()->document.root();
  const std::size_t most_bytes = std::max(2 * root.raw().size(), std::size_t{16} << 20U);
  std::string lines;
  Trail::walk(root, [&](json::Value value, const Trail& trail) {
    if (value.empty()) {
      lines += fmt::format("[{},{}]\n", json::quote(trail.path()), value.compact());
    }
    return lines.size() <= most_bytes;
  });
  return lines.size() <= most_bytes ? std::optional(std::move(lines)) : std::nullopt;
}

/// JSON documents are compared value by value, since each may be one line.
text::Changes changes_between(const Subject& earlier, const Subject& later) {
  if (earlier.is_list() && later.is_list()) {
    return text::changed_records(earlier.list()->records, later.list()->records);
  }
  const auto before = value_lines(earlier);
  const auto after = before ? value_lines(later) : std::nullopt;
  return after ? text::changed_lines(*before, *after) : text::changed_lines(*earlier.lines(), *later.lines());
}

Result<Answer> answer_since(const Scope& scope, const FindResult& find) {
  const auto source = find(scope.query.since);
  if (!source) {
    return fail(source.error());
  }
  return Scope::of(**source, scope.query).map([&](const Scope& earlier) {
    text::Changes changes = changes_between(*earlier.subject, *scope.subject);
    return Answer{.listing = std::make_shared<const TextListing>(std::move(changes.body)),
                  .caption = {.details = {{"changes", changes.summary}}}};
  });
}

}  // namespace

Result<Answer> answer_query(const Source& source, const Query& query, const FindResult& find) {
  return Scope::of(source, query).and_then([&](const Scope& scope) -> Result<Answer> {
    if (!query.sql.empty()) {
      return answer_sql(scope, find);
    }
    if (!query.grep.empty()) {
      return answer_grep(scope);
    }
    if (!query.fields.empty()) {
      return answer_fields(scope);
    }
    if (!query.lines.empty()) {
      return answer_range(scope);
    }
    if (!query.since.empty()) {
      return answer_since(scope, find);
    }
    if (query.tail_lines) {
      return answer_tail(scope);
    }
    if (!query.full) {
      return answer_overview(scope);
    }
    return scope.is_whole() ? Answer{.listing = std::make_shared<const TextListing>(source.bytes)}
                            : answer_exactly(scope);
  });
}

}  // namespace weir::results
