#include "weir/results/sql/answer.hpp"

#include <algorithm>
#include <cmath>

#include <sqlite3.h>

#include "weir/base/text.hpp"
#include "weir/base/unique_names.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/sql/comparisons.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/pitfalls.hpp"

namespace weir::results::sql {
namespace {

/// The query with each table's row position as further columns. Nothing where that would change its rows.
std::optional<Tokens> with_positions(Tokens query, Schema& schema) {
  std::optional<std::size_t> from;
  for (std::size_t i = 0; i < query.size(); ++i) {
    if (query[i].depth == 0 && query[i].is({"distinct", "union", "intersect", "except"})) {
      return std::nullopt;
    }
    from = !from && query[i].depth == 0 && query[i].is({"from"}) ? i : from;
  }
  if (!from) {
    return std::nullopt;
  }
  for (const Table& table : schema.tables()) {
    query.at(*from - 1).sql += ',' + quoted(table.position_column());
  }
  return query;
}

/// Only what `Column::datum` changes has to be traced.
bool may_be_respelled(const Datum& value, const Profile& has) {
  if (std::holds_alternative<std::string_view>(value)) {
    return has.containers + has.numbers > 0;
  }
  return has.booleans + has.reals > 0;
}

class RowWriter {
public:
  RowWriter(sqlite3_stmt* statement, int width, Schema& schema, bool mentions_json)
      : statement_(statement), may_compute_json_(mentions_json) {
    for (int i = 0; i < width; ++i) {
      origins_.push_back(origin_of(i, width, schema));
    }
    for (Column* column : schema.named_columns()) {
      may_compute_json_ = may_compute_json_ || column->profile().containers > 0;
      has_huge_integers_ = has_huge_integers_ || column->profile().huge_integers > 0;
    }
  }

  void append_row(std::string& out) {
    for (int i = 0; i < std::ssize(origins_); ++i) {
      out += i == 0 ? '[' : ',';
      sqlite3_value* value = sqlite3_column_value(statement_, i);
      const Datum datum = datum_of(value);
      if (std::holds_alternative<std::monostate>(datum)) {
        out += "null";
      } else if (const auto cell = trace(origins_[i], datum); cell && cell->kind != json::Kind::string) {
        out += cell->text;
      } else if (const auto* text = std::get_if<std::string_view>(&datum)) {
        append_text(out, *text, origins_[i].column == nullptr ? value : nullptr);
      } else {
        append_number(out, datum);
      }
    }
    out += ']';
  }

  bool has_rounded() const { return has_rounded_; }

private:
  struct Origin {
    const Table* table = nullptr;
    Column* column = nullptr;
    /// The statement's column that has the row's position in the table.
    std::optional<int> position;
  };

  Origin origin_of(int index, int width, Schema& schema) const {
    const char* table_name = sqlite3_column_table_name(statement_, index);
    int position = width;
    for (const Table& table : schema.tables()) {
      if (table_name != nullptr && table.name() == table_name) {
        return {
            .table = &table,
            .column = table.column(sqlite3_column_origin_name(statement_, index)),
            .position = position < sqlite3_column_count(statement_) ? std::optional(position) : std::nullopt};
      }
      ++position;
    }
    return {};
  }

  /// The cell in this row, or failing that the first that has this value.
  std::optional<Cell> trace(const Origin& origin, const Datum& value) {
    if (origin.column == nullptr) {
      return std::nullopt;
    }
    const auto cell_with_value = [&](std::size_t row) {
      const Cell cell = origin.column->cell(row, scratch_);
      return origin.column->datum(cell) == value ? std::optional(cell) : std::nullopt;
    };
    if (origin.position && origin.table->rows().size() > 0) {
      if (const auto cell = cell_with_value(sqlite3_column_int64(statement_, *origin.position))) {
        return cell;
      }
    }
    Allowance& allowance = origin.table->allowance();
    if (!allowance.has_time() || !may_be_respelled(value, origin.column->profile())) {
      return std::nullopt;
    }
    for (const Column::Entry entry :
         origin.column->rows_like(value, allowance).value_or(std::span<const Column::Entry>())) {
      if (const auto cell = cell_with_value(entry.row)) {
        return cell;
      }
    }
    return std::nullopt;
  }

  /// SQLite's mark on `computed` JSON does not survive a sort, so the text's shape must do as well.
  void append_text(std::string& out, std::string_view text, sqlite3_value* computed) const {
    const bool is_bracketed =
        (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('{') && text.ends_with('}'));
    if (computed != nullptr &&
        (sqlite3_value_subtype(computed) == json_subtype || (may_compute_json_ && is_bracketed) ||
         (has_huge_integers_ && is_huge_integer(text))) &&
        json::Document::parse(std::string(text))) {
      json::append_compact(out, text);
    } else {
      json::append_quoted(out, text);
    }
  }

  void append_number(std::string& out, const Datum& number) {
    if (const auto* integer = std::get_if<std::int64_t>(&number)) {
      out += std::to_string(*integer);
      return;
    }
    const double real = std::get<double>(number);
    has_rounded_ = has_rounded_ || std::abs(real) > 0x1p53;
    out += std::isinf(real) ? fmt::format("{}9e999", real < 0 ? "-" : "") : fmt::format("{}", real);
  }

  sqlite3_stmt* statement_;
  std::vector<Origin> origins_;
  std::string scratch_;
  bool may_compute_json_;
  bool has_huge_integers_ = false;
  bool has_rounded_ = false;
};

std::vector<std::string> column_names(sqlite3_stmt* statement) {
  std::vector<std::string> names;
  names.reserve(sqlite3_column_count(statement));
  UniqueNames unique;
  for (int i = 0; i < sqlite3_column_count(statement); ++i) {
    names.push_back(unique.take(without_case_marks(sqlite3_column_name(statement, i))));
  }
  return names;
}

std::optional<std::string> note_on(Column& column) {
  const Profile& has = column.profile();
  if (column.type() == Column::Type::version) {
    return std::nullopt;
  }
  if (has.tenths > 0 && has.round_hundredths > 0) {
    return fmt::format(
        "{0} compares as decimals, 1.10 below 1.9; if it holds versions, write {0} collate {1}.",
        json::quote(column.name()), by_version);
  }
  if (!has.odd_date.empty() && column.type() != Column::Type::moment) {
    return fmt::format("{} holds dates such as {}, which compare as text and not by time.",
                       json::quote(column.name()), json::quote(has.odd_date));
  }
  if (has.numbers > 0 && has.strings > has.decimal_strings) {
    return fmt::format("{} mixes numbers and text; text sorts after numbers.", json::quote(column.name()));
  }
  return std::nullopt;
}

void add_notes(std::vector<std::string>& notes, const Sandbox& sandbox, const Schema& schema,
               const RowWriter& writer) {
  constexpr std::size_t enough = 2;
  if (const auto& text = sandbox.misfits().number) {
    notes.push_back(fmt::format(
        "Text such as {} is no number, so it was left out of sums and matched none; compare it with a "
        "quoted string, or convert it with replace().",
        json::quote(*text)));
  }
  if (const auto& text = sandbox.misfits().date) {
    notes.push_back(
        fmt::format("Text such as {} cannot be read as a date; rearrange it as YYYY-MM-DD with substr().",
                    json::quote(*text)));
  }
  if (writer.has_rounded()) {
    notes.emplace_back("A computed number beyond 2^53 is rounded.");
  }
  for (Column* column : schema.named_columns()) {
    if (auto note = note_on(*column); note && notes.size() < enough) {
      notes.push_back(*std::move(note));
    }
  }
}

/// SQL can make bytes that are not text, and those are replaced.
json::Document parse_rows(std::string rows) {
  rows.reserve(rows.size() + json::padding);
  const auto text = std::make_shared<const std::string>(std::move(rows));
  auto document = json::Document::parse(text);
  return document ? *std::move(document)
                  : json::Document::parse(utf8::repair(*text)).value_or(json::Document());
}

/// With row positions if SQLite takes them: they are ambiguous in a self-join, and unknown outside a
/// subquery.
Result<Statement> prepare_traceable(const Tokens& amended, Sandbox& sandbox, Schema& schema) {
  if (const auto positioned = with_positions(amended, schema)) {
    if (auto statement = sandbox.prepare(positioned->sql())) {
      return statement;
    }
  }
  return sandbox.prepare(amended.sql());
}

}  // namespace

Result<Answer> run(const Tokens& query, sqlite3_stmt* as_written, Sandbox& sandbox, Schema& schema,
                   const Limits& limits) {
  auto notes = find_pitfalls(query, schema);
  if (!notes) {
    return fail(notes.error());
  }
  Answer answer{.columns = column_names(as_written)};
  answer.notes = *std::move(notes);
  const auto statement = prepare_traceable(amend_comparisons(query, schema, answer.notes), sandbox, schema);
  if (!statement) {
    return fail(statement.error());
  }
  const Allowance& allowance = schema.tables().front().allowance();
  RowWriter writer(statement->get(), sqlite3_column_count(as_written), schema, query.mentions_json());
  std::string rows = "[";
  Result<bool> has_row;
  while ((has_row = sandbox.step(statement->get())).value_or(false)) {
    rows += rows.size() > 1 ? "," : "";
    writer.append_row(rows);
    if (rows.size() > limits.answer_bytes) {
      return fail(
          "the answer is larger than the limit of {} MB; aggregate, select fewer columns or add a limit",
          limits.answer_bytes >> 20U);
    }
    if (!allowance.has_time()) {
      return fail(allowance.out_of_time());
    }
  }
  if (!has_row) {
    return fail(has_row.error());
  }
  add_notes(answer.notes, sandbox, schema, writer);
  answer.rows = parse_rows(std::move(rows) + ']');
  if (!answer.rows.root()) {
    return fail("the answer is nested deeper than the limit of {} levels", json::max_depth);
  }
  return answer;
}

}  // namespace weir::results::sql
