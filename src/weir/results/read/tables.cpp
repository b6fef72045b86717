#include "weir/results/read/tables.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/results/formats/column.hpp"
#include "weir/results/page/table_listing.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/results/sql/query.hpp"

namespace weir::results {
namespace {

using records::List;

/// The rows that `fields` and `sql` read, with their subject: its list, or a document as one row. Null for
/// text.
std::shared_ptr<const List> rows_of(const std::shared_ptr<const Subject>& subject, bool as_document = false) {
  if (subject->data() == nullptr) {
    return nullptr;
  }
  if (const List* const list = subject->list();
      list != nullptr && list->place != List::Place::minor && !as_document) {
    return {subject, list};
  }
  const auto owner = std::make_shared<std::pair<std::shared_ptr<const Subject>, List>>(
      subject, List{.records = {subject->data()->document.root()}});
  return {owner, &owner->second};
}

/// In a document, the model may have meant other rows than these.
std::string other_rows(const Scope& scope, const List& list) {
  const std::string path = join_paths(scope.base_path(), list.path);
  return list.place == List::Place::minor || scope.is_document()
             ? fmt::format("The document is one row; add path \"{}\" for that list's rows.", path)
             : fmt::format("The rows are \"{}\"; add path \".\" for the document as one row.", path);
}

Error with_other_rows(const Scope& scope, Error error) {
  if (const List* const list = scope.subject->list(); list != nullptr && list->in_document()) {
    error.message += fmt::format(" ({})", other_rows(scope, *list));
  }
  return error;
}

bool counts_rows(std::string_view select) {
  const std::string text = to_lower(select);
  return contains(text, "count(") && !contains(text, "json_");
}

void note_path(Caption& caption, const Scope& scope, const List& list) {
  if (const std::string path = join_paths(scope.base_path(), list.path); !list.path.empty()) {
    caption.details.emplace_back("path", path);
  }
}

std::shared_ptr<const Listing> listing_of(const Scope& scope, std::shared_ptr<const List> list,
                                          records::Table table) {
  TableListing::Table lines{.header = table.header(),
                            .rows = list->records.size(),
                            .rows_per_page = scope.query.max_rows.value_or(unlimited)};
  lines.row = [list = std::move(list), table = std::move(table)](std::size_t index) {
    std::string row;
    table.append_row(row, list->records[index]);
    return row;
  };
  return std::make_shared<const TableListing>(std::move(lines));
}

sql::Source sql_source(const std::shared_ptr<const Subject>& subject, bool as_document = false) {
  if (const auto list = rows_of(subject, as_document)) {
    return sql::RecordSource{.document = subject->data()->document, .list = *list};
  }
  return subject->lines();
}

std::shared_ptr<const Listing> listing_of(const Scope& scope, const sql::Answer& answer) {
  std::vector<json::Value> rows(answer.rows.root().begin(), answer.rows.root().end());
  TableListing::Table lines{.header = json::Item(answer.columns).text(),
                            .rows = rows.size(),
                            .rows_per_page = scope.query.max_rows.value_or(unlimited),
                            .memory = 2 * answer.rows.root().raw().size()};
  lines.row = [document = answer.rows, rows = std::move(rows)](std::size_t index) {
    return json::Item(rows[index]).text();
  };
  return std::make_shared<const TableListing>(std::move(lines));
}

}  // namespace

Result<records::Table> columns_for(const Scope& scope, const List& list) {
  if (!scope.query.fields.empty()) {
    return records::table_of(list, scope.query.fields);
  }
  const auto& names = scope.source.origin.call.parameter_names;
  return records::choose_table(list,
                               {.parameter_names = names ? std::span(*names) : std::span<const std::string>(),
                                .drop = scope.query.drop});
}

Answer answer_with_list(const Scope& scope) {
  const auto list = rows_of(scope.subject, scope.is_document());
  records::Table table = columns_for(scope, *list).value();
  const bool clips = std::ranges::any_of(
      table.columns, [](const auto& column) { return column.width != records::unclipped; });
  Caption caption{.advice = {table.omitted.empty() ? "sql to filter or count"
                                                   : "sql to filter, count or see omitted fields"},
                  .editable = scope.is_file() || list->in_document(),
                  .lossy = clips || !table.omitted.empty()};
  note_path(caption, scope, *list);
  const bool is_main = scope.subject == scope.source.main;
  const auto upstream = is_main ? upstream_of(scope.source) : records::read_upstream(*list, {}, {});
  if (is_main) {
    note_server_pages(caption, scope.source, upstream);
  }
  caption.details.emplace_back("upstream", json::Raw{upstream.members});
  caption.details.emplace_back("same", json::Raw{table.same});
  if (!table.omitted.empty()) {
    caption.details.emplace_back("omitted", table.omitted);
  }
  std::erase_if(caption.details, [](const Detail& detail) { return detail.json.empty(); });
  note_surroundings(caption, scope, upstream.left_out);
  note_format(caption, *scope.subject->data());
  return {
      .listing = listing_of(scope, list, std::move(table)), .caption = std::move(caption), .previewed = true};
}

Result<Answer> answer_fields(const Scope& scope) {
  const auto list = rows_of(scope.subject, scope.is_document());
  if (!list) {
    return fail("this is text, so it has no fields; use grep, lines or full");
  }
  auto table = columns_for(scope, *list);
  if (!table) {
    return fail(with_other_rows(scope, table.error()));
  }
  Answer answer{.listing = listing_of(scope, list, *std::move(table))};
  note_path(answer.caption, scope, *list);
  note_server_pages(answer.caption, scope.source, upstream_of(scope.source));
  return answer;
}

Result<Answer> answer_sql(const Scope& scope, const FindResult& find) {
  std::vector<std::string> notes;
  const auto find_table = [&](std::string_view id) {
    return find(id).map([&](const std::shared_ptr<const Source>& other) {
      if (const std::string why = why_partial(*other, upstream_of(*other)); !why.empty()) {
        notes.push_back(fmt::format("On {}, partial: {}.", id, why));
      }
      return sql_source(other->main);
    });
  };
  const auto rows = sql::query(scope.query.sql, sql_source(scope.subject, scope.is_document()), find_table);
  if (!rows) {
    return fail(with_other_rows(scope, rows.error()));
  }
  Answer answer{.listing = listing_of(scope, *rows), .fingerprint = view_name(rows->rows.root().raw())};
  if (const List* const list = scope.subject->list(); list != nullptr && !scope.is_document()) {
    // Where `t` is not plainly the list, a count could pass for that of other rows.
    if (list->place == List::Place::minor && counts_rows(scope.query.sql)) {
      notes.push_back(other_rows(scope, *list));
    } else if (list->place == List::Place::main || (!list->in_document() && list->path.ends_with("[]"))) {
      note_path(answer.caption, scope, *list);
    }
  }
  note_server_pages(answer.caption, scope.source, upstream_of(scope.source));
  if (const formats::Data* const data = scope.subject->data()) {
    // What was in doubt when the text was read as data is in doubt in the answer too.
    std::ranges::copy_if(data->notes, std::back_inserter(notes), [](const std::string& note) {
      return note.starts_with(formats::doubt_on_thousands);
    });
  }
  notes.insert(notes.end(), rows->notes.begin(), rows->notes.end());
  if (!notes.empty()) {
    answer.caption.details.emplace_back("notes", join(notes, " "));
  }
  return answer;
}

}  // namespace weir::results
