#include "weir/results/read/search.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/page/table_listing.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/read/tables.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/grep.hpp"

namespace weir::results {
namespace {

using text::Pattern;

/// The text round the first match, as JSON.
std::optional<std::string> match_in(std::string_view text, const Pattern& pattern) {
  constexpr std::size_t window_bytes = 160;
  const auto match = pattern.find(text);
  return match ? std::optional(json::quote(text::window(text, match->data() - text.data(), window_bytes)))
               : std::nullopt;
}

/// The same for a scalar.
std::optional<std::string> match_in(json::Value value, const Pattern& pattern) {
  if (value.is_string()) {
    return contains(value.escaped(), "\\") ? match_in(value.string(), pattern)
                                           : match_in(value.escaped(), pattern);
  }
  const bool matches = !value.is_array() && !value.is_object() && pattern.matches(value.raw());
  return matches ? std::optional<std::string>(value.raw()) : std::nullopt;
}

struct RowSearch {
  std::shared_ptr<const records::List> list;
  json::Value root;
  std::string base_path;
  Pattern pattern;
  /// Whether to match each record's JSON, rather than its values.
  bool in_json = false;

  struct Match {
    json::Value value;
    std::string shown;
  };

  std::optional<Match> first_match(json::Value record) const {
    if (auto whole = in_json       ? match_in(record.compact(), pattern)
                     : list->keyed ? match_in(record.key(), pattern)
                                   : std::nullopt;
        whole || in_json) {
      return whole ? std::optional(Match{record, *std::move(whole)}) : std::nullopt;
    }
    std::optional<Match> match;
    Trail::walk(record, [&](json::Value value, const Trail&) {
      // Links repeat names, so a match in one is shown only for want of another.
      const bool is_link = value.escaped().starts_with("https://") || value.escaped().starts_with("http://");
      const auto shown = is_link && match ? std::nullopt : match_in(value, pattern);
      match = shown ? Match{value, *shown} : match;
      return !shown || is_link;
    });
    return match;
  }

  /// The path and the text of a matching record's first match.
  std::string cells_for(std::size_t index) const {
    const json::Value record = list->records[index];
    const Match match = first_match(record).value();
    // Only at the root can a path count the rows of a table inside an object.
    const bool counts_rows = root.is_array() ? list->path.empty() : base_path.empty();
    const std::string path = counts_rows
                                 ? path_to(match.value, record, fmt::format("{}[{}]", base_path, index))
                                 : path_to(match.value, root, base_path);
    return json::quote(path) + ',' + match.shown;
  }

  std::vector<std::size_t> matching() const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < list->records.size(); ++index) {
      if (first_match(list->records[index])) {
        found.push_back(index);
      }
    }
    return found;
  }
};

std::string with_cells(std::string row, std::string_view cells) {
  row.pop_back();
  return fmt::format("{}{}{}]", row, row.size() > 1 ? "," : "", cells);
}

/// Its listing is null if no row matches.
Result<Answer> matching_rows(const Scope& scope, const Pattern& pattern) {
  const std::shared_ptr<const records::List> list(scope.subject, scope.subject->list());
  auto table = columns_for(scope, *list);
  if (!table) {
    return fail(table.error());
  }
  RowSearch search = {list, scope.subject->data()->document.root(), std::string(scope.base_path()), pattern};
  std::vector<std::size_t> found = search.matching();
  if (found.empty() && contains(scope.query.grep, ":")) {
    search.in_json = true;
    found = search.matching();
  }
  Answer answer;
  if (found.empty()) {
    return answer;
  }
  answer.caption.details.emplace_back("matches",
                                      fmt::format("{} of {} records", found.size(), list->records.size()));
  if (!table->same.empty()) {
    answer.caption.details.emplace_back("same", json::Raw{table->same});
  }
  TableListing::Table lines{.header = with_cells(table->header(), R"("_path","_match")"),
                            .rows = found.size(),
                            .memory = found.size() * sizeof(std::size_t)};
  lines.row = [search, table = *std::move(table), found = std::move(found)](std::size_t index) {
    std::string row;
    table.append_row(row, search.list->records[found[index]]);
    return with_cells(std::move(row), search.cells_for(found[index]));
  };
  answer.listing = std::make_shared<const TableListing>(std::move(lines));
  return answer;
}

/// Appends `["path",value]` lines for the scalars that match, and the members whose keys do.
std::size_t append_matching_values(std::string& lines, const records::Member& root, const Pattern& pattern) {
  constexpr std::size_t value_width = 120;
  // Paths repeat their keys, so the lines could otherwise grow far beyond the result.
  constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  std::size_t count = 0;
  Trail::walk(root.value, [&](json::Value value, const Trail& trail) {
    auto shown = match_in(value, pattern);
    if (!shown && !value.escaped_key().empty() && pattern.matches(value.key())) {
      shown = clip_value(value, value_width);
    }
    count += shown ? 1 : 0;
    if (shown && lines.size() < most_bytes) {
      lines += fmt::format("\n[{},{}]", json::quote(trail.path(root.path)), *shown);
    }
    return true;
  });
  return count;
}

Answer matching_values(std::span<const records::Member> roots, const Pattern& pattern) {
  std::string lines = R"(["path","value"])";
  std::size_t count = 0;
  for (const records::Member& root : roots) {
    count += append_matching_values(lines, root, pattern);
  }
  if (count == 0) {
    return {};
  }
  const auto listed = static_cast<std::size_t>(std::ranges::count(lines, '\n'));
  return {.listing = std::make_shared<const TextListing>(std::move(lines)),
          .caption = {.details = {{"matches", listed == count
                                                  ? fmt::format("{} value{}", count, count == 1 ? "" : "s")
                                                  : fmt::format("{} values, of which the first {} are listed",
                                                                count, listed)}}}};
}

Answer matching_lines(const Scope& scope, const Pattern& pattern) {
  text::Matches matches = text::grep(*scope.subject->lines(), pattern);
  if (matches.count == 0) {
    return {};
  }
  return {.listing = std::make_shared<const TextListing>(std::move(matches.body)),
          .caption = {.details = {{"matches",
                                   fmt::format("{} line{}", matches.count, matches.count == 1 ? "" : "s")}}}};
}

/// A pattern may span a key and its value, or match outside the list, so each way of searching falls back on
/// a wider one.
Result<Answer> search_subject(const Scope& scope, const Pattern& pattern) {
  const formats::Data* const data = scope.subject->data();
  const bool has_fields = !scope.query.fields.empty();
  if (data == nullptr || (scope.is_file() && data->format == formats::Format::yaml && !has_fields)) {
    return matching_lines(scope, pattern);
  }
  if (const auto inner = scope.inner_text(); inner && !has_fields && !scope.is_document()) {
    if (Answer lines = matching_lines(scope.narrowed_to(*inner), pattern); lines.listing) {
      lines.caption.details.emplace_back("path", join_paths(scope.base_path(), inner->text.path));
      if (matching_values(inner->others, pattern).listing) {
        lines.caption.details.emplace_back("notes", "other members match too; search them with path");
      }
      return lines;
    }
  }
  Result<Answer> answer;
  if ((scope.subject->is_list() && !scope.is_document()) ||
      (has_fields && scope.subject->list() != nullptr)) {
    answer = matching_rows(scope, pattern);
  }
  if (answer && !answer->listing) {
    const records::Member root = {std::string(scope.base_path()), data->document.root()};
    answer = matching_values({&root, 1}, pattern);
  }
  return answer && !answer->listing ? matching_lines(scope, pattern) : answer;
}

/// Its listing is null if nothing matches.
Result<Answer> search(const Scope& scope, const Result<Pattern>& pattern) {
  if (!pattern) {
    return fail(pattern.error());
  }
  auto answer = search_subject(scope, *pattern);
  if (!answer) {
    return answer;
  }
  if (Answer aside = scope.is_whole() ? matching_values(scope.source.asides, *pattern) : Answer();
      !answer->listing) {
    answer = std::move(aside);
  } else if (aside.listing) {
    answer->caption.details.emplace_back(
        "notes", "parts named in the first page's `also` match too; search them with path");
  }
  return answer;
}

}  // namespace

Result<Answer> answer_grep(const Scope& scope) {
  auto answer = search(scope, Pattern::compile(scope.query.grep));
  if (!answer) {
    return answer;
  }
  if (auto loose = answer->listing ? Answer() : search(scope, Pattern::compile_loosely(scope.query.grep));
      loose && loose->listing) {
    answer = std::move(loose);
    answer->caption.details.emplace_back(
        "pattern", "matches nothing as written; these match in any case or as plain text");
  }
  if (!answer->listing) {
    answer = Answer{.listing = std::make_shared<const TextListing>(""),
                    .caption = {.details = {{"matches", "none"}}}};
  }
  note_server_pages(answer->caption, scope.source, upstream_of(scope.source));
  return answer;
}

}  // namespace weir::results
