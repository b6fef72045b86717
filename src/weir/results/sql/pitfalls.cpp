#include "weir/results/sql/pitfalls.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/results/sql/moment.hpp"
#include "weir/results/sql/operands.hpp"

namespace weir::results::sql {
namespace {

using Kind = Token::Kind;
using Type = Column::Type;

constexpr std::size_t most_notes = 3;

bool is_of(const Column* column, std::initializer_list<Type> types) {
  return column != nullptr && std::ranges::count(types, column->type()) > 0;
}

/// SQLite gives null for any other.
bool is_modifier(const std::string& text) {
  static const RE2 known(
      R"((?i)[-+]?[\d.]+ +(second|minute|hour|day|month|year)s?|[-+]?\d[\d:.\- ]+|weekday \d|)"
      "start of (day|month|year)|unixepoch|julianday|auto|localtime|utc|subsec(ond)?|ceiling|floor");
  return RE2::FullMatch(text, known);
}

class Inspector {
public:
  Inspector(const Tokens& query, const Schema& schema) : query_(query), schema_(schema) {
    for (std::size_t i = 0; i < query.size(); ++i) {
      const Token& token = query[i];
      minds_nulls_ = minds_nulls_ || token.is({"null", "isnull", "notnull", "coalesce", "ifnull"});
      minds_fractions_ =
          minds_fractions_ || (token.kind == Kind::number && contains(token.text, ".")) ||
          token.is({"cast", "avg", "total", "median", "percentile", "julianday", "unixepoch", "'unixepoch'"});
    }
    minds_fractions_ = minds_fractions_ || std::ranges::any_of(schema.named_columns(), [](Column* column) {
                         return column->profile().reals > 0;
                       });
  }

  Result<std::vector<std::string>> inspect() && {
    for (std::size_t i = 0; i < query_.size(); ++i) {
      if (const auto meant = check_dates(i).and_then([&] { return check_quotes(i); }); !meant) {
        return fail(meant.error());
      }
      note_comparison(i);
      note_nulls(i);
      note_spelled_null(i);
      note_arrays(i);
      if (query_[i].is({"/"}) && !minds_fractions_) {
        note("/ drops the fraction of whole numbers; write * 1.0 / to keep it.");
      }
    }
    return std::move(notes_);
  }

private:
  /// The column before an operator, and before any `not` in front of that.
  Column* column_before(std::size_t at) const {
    return column_at(query_, operand_ending_at(query_, query_[at - 1].is({"not"}) ? at - 2 : at - 1),
                     schema_);
  }
  Column* column_from(std::size_t first) const {
    return column_at(query_, name_starting_at(query_, first), schema_);
  }

  Result<> check_dates(std::size_t at) const {
    const Token& token = query_[at];
    if (token.kind == Kind::number && query_[at + 1].is({"-"}) && query_[at + 3].is({"-"})) {
      const std::string date = fmt::format("{}-{}-{}", token.sql, query_[at + 2].sql, query_[at + 4].sql);
      if (read_moment(date)) {
        return fail("a date takes single quotes: '{}'", date);
      }
    }
    if (token.is({"-", "+"}) && is_of(column_before(at), {Type::moment})) {
      return fail(
          "dates are text, so write julianday(a) - julianday(b) for the days between two, or date(a, '-7 "
          "days')");
    }
    if (token.is({"as"}) && query_[at + 2].is({")"}) &&
        query_[at + 1].is({"date", "datetime", "timestamp", "timestamptz", "time"}) && is_in_cast(at)) {
      return fail("SQLite has no type {}; write date(x), datetime(x) or time(x)", query_[at + 1].text);
    }
    if (const auto time = time_argument(query_, at)) {
      for (std::size_t last = argument_at(query_, *time).last; query_[last + 1].is({","});) {
        const Span modifier = argument_at(query_, last + 2);
        last = modifier.last;
        if (modifier.first == last && query_[last].kind == Kind::string && !is_modifier(query_[last].text)) {
          return fail(
              "SQLite has no date modifier {}; write one such as '-7 days', '+1 month' or 'start of month'",
              query_[last].sql);
        }
      }
    }
    return {};
  }

  bool is_in_cast(std::size_t at) const {
    const std::size_t depth = query_[at].depth;
    while (depth > 0 && query_[at].depth >= depth) {
      --at;
    }
    return query_[at - 1].is({"cast"});
  }

  /// A string where only a column makes sense.
  Result<> check_quotes(std::size_t at) const {
    const Token& before = query_[at - 1];
    const Token& after = query_[at + 1];
    if (query_[at].kind != Kind::string) {
      return {};
    }
    const bool is_key = before.is({"by"}) && (after.kind != Kind::symbol || after.is({"", ",", ")"})) &&
                        !after.is({"in", "like", "not"});
    const bool is_summed =
        after.is({")"}) &&
        (before.is({"distinct"}) ||
         (before.is({"("}) && query_[at - 2].is({"sum", "avg", "min", "max", "total", "median"})));
    const bool is_compared = before.is({"where", "and", "or", "having"}) &&
                             after.is({"=", "!=", "<>", "<", "<=", ">", ">=", "like"}) &&
                             !literals_from(query_, at + 2, "", 1).empty();
    if (is_key || is_summed || is_compared) {
      return fail("{} is a string; a column takes double quotes: {}", query_[at].sql,
                  quoted(query_[at].text));
    }
    return {};
  }

  void note_comparison(std::size_t at) {
    const Token& token = query_[at];
    if (token.is({"<=", "between"})) {
      const std::size_t count = token.is({"<="}) ? 1 : 2;
      const auto bounds = literals_from(query_, at + 1, "and", count);
      const std::string& day = query_[bounds.size() == count ? bounds.back().last : at].text;
      Column* const column = column_before(at);
      if (column != nullptr && is_bare_date(day) &&
          column->profile().clocks + column->profile().numbers + column->profile().decimal_strings > 0) {
        note(fmt::format("'{}' is the start of that day; to include the day, compare date({}).", day,
                         quoted(column->name())));
      }
    } else if (token.is({"=", "==", "!=", "<>", "in"})) {
      Column* const column = column_before(at);
      const bool is_list = token.is({"in"});
      for (const Span literal :
           literals_from(query_, at + (is_list ? 2 : 1), ",", is_list ? most_notes : 1)) {
        const std::string& text = query_[literal.last].text;
        if (!is_of(column, {Type::text}) || query_[literal.last].kind != Kind::string ||
            query_[literal.last + 1].is({"collate"}) || ++scans_ > most_scans) {
          return;
        }
        if (const auto spelled = column->other_case_of(text)) {
          note(fmt::format("{} has {}, which does not equal {}: case matters, except in like.",
                           quoted(column->name()), quoted(*spelled, '\''), quoted(text, '\'')));
        }
      }
    }
  }

  void note_nulls(std::size_t at) {
    const Token& token = query_[at];
    const Token& next = query_[at + 1];
    Column* column = nullptr;
    if (token.is({"not"}) && next.is({"in"}) && query_[at + 3].is({"select"})) {
      column = column_from(query_[at + 4].is({"distinct"}) ? at + 5 : at + 4);
      if (!minds_nulls_ && column != nullptr && column->profile().nulls > 0) {
        note(fmt::format("not in matches nothing if its list has a null; add there: where {} is not null.",
                         quoted(column->name())));
      }
      return;
    }
    if ((token.is({"!=", "<>"}) && !next.is({"''", "'[]'", "0", "false"})) ||
        (token.is({"="}) && next.is({"false"})) || (token.is({"not"}) && next.is({"in", "like", "regexp"}))) {
      column = column_before(at);
    } else if (token.is({"not"})) {
      column = column_from(at + 1);
    }
    if (!minds_nulls_ && column != nullptr && column->profile().nulls > 0) {
      note(fmt::format(
          "{0} is null in {1} of the rows, which this test leaves out; to keep them add: or {0} is null.",
          quoted(column->name()), column->profile().nulls));
    }
  }

  void note_spelled_null(std::size_t at) {
    const bool is_list = query_[at].is({"in"});
    if (minds_nulls_ || !query_[at].is({"=", "==", "is", "in", "like"}) || query_[at - 1].is({"not"})) {
      return;
    }
    Column* const column = column_before(at);
    for (const Span literal :
         literals_from(query_, at + (is_list ? 2 : 1), ",", is_list ? query_.size() : 1)) {
      const Token& value = query_[literal.last];
      if ((value.text.empty() || equals_ignoring_case(value.text, "null")) && column != nullptr &&
          column->profile().nulls > 0) {
        note(fmt::format("{0} is null in {1} of the rows, which {2} does not match; write: {0} is null.",
                         quoted(column->name()), column->profile().nulls, value.sql));
      }
    }
  }

  void note_arrays(std::size_t at) {
    const Token& token = query_[at];
    const std::string& next = query_[at + 1].text;
    Column* column = nullptr;
    if (token.is({"like"}) && !(next.starts_with('%') && next.ends_with('%'))) {
      column = column_before(at);
    } else if (token.is({"length", "in", "sum", "avg", "min", "max"}) && next == "(") {
      column = column_from(at + 2);
    }
    if (is_of(column, {Type::list, Type::json})) {
      note(fmt::format(
          "{1} takes {0} as JSON text; count its elements with json_array_length({0}), or read them with "
          "json_each({0}).",
          quoted(column->name()), token.text));
    }
  }

  void note(std::string text) {
    if (notes_.size() < most_notes && std::ranges::count(notes_, text) == 0) {
      notes_.push_back(std::move(text));
    }
  }

  /// Each may read a whole column.
  static constexpr std::size_t most_scans = 8;

  const Tokens& query_;
  const Schema& schema_;
  bool minds_nulls_ = false;
  bool minds_fractions_ = false;
  std::size_t scans_ = 0;
  std::vector<std::string> notes_;
};

}  // namespace

Result<std::vector<std::string>> find_pitfalls(const Tokens& query, const Schema& schema) {
  return Inspector(query, schema).inspect();
}

}  // namespace weir::results::sql
