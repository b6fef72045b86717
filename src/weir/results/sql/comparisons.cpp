#include "weir/results/sql/comparisons.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/functions.hpp"
#include "weir/results/sql/moment.hpp"
#include "weir/results/sql/operands.hpp"

namespace weir::results::sql {
namespace {

using Kind = Token::Kind;
using Type = Column::Type;

class Amender {
public:
  Amender(const Tokens& query, const Schema& schema, std::vector<std::string>& notes)
      : query_(query), amended_(query), schema_(schema), notes_(notes) {}

  Tokens amend() && {
    for (std::size_t i = 0; i < query_.size(); ++i) {
      const Token& token = query_[i];
      const std::size_t before = query_[i - 1].is({"not"}) ? i - 2 : i - 1;
      if (token.is({"=", "==", "!=", "<>", "is", "<", "<=", ">", ">="})) {
        amend_operator(i);
      } else if (token.is({"between"})) {
        compare(operand_ending_at(query_, before), literals_from(query_, i + 1, "and", 2), number_or_null);
      } else if (token.is({"in"}) && query_[i + 1].is({"("})) {
        compare(operand_ending_at(query_, before), literals_from(query_, i + 2, ",", query_.size()),
                number_or_text);
      } else if (token.is({"sum", "avg", "total", "median", "percentile"}) && query_[i + 1].is({"("})) {
        amend_sum(i + 2);
      } else if (token.is({"like"})) {
        amend_like(operand_ending_at(query_, before), query_[i + 1]);
      } else if (const auto time = time_argument(query_, i)) {
        const Span argument = argument_at(query_, *time);
        const bool is_epoch = query_[argument.last + 2].is({"'unixepoch'", "'auto'"});
        wrap(argument, fmt::format("{}(", is_epoch ? epoch_seconds : zoned_time), ")");
      }
    }
    return std::move(amended_);
  }

private:
  void amend_operator(std::size_t at) {
    const std::string_view convert = query_[at].is({"<", "<=", ">", ">="}) ? number_or_null : number_or_text;
    const std::size_t right = query_[at].is({"is"}) && query_[at + 1].is({"not"}) ? at + 2 : at + 1;
    const bool is_equality = query_[at].is({"=", "==", "!=", "<>"});
    const bool is_negated = query_[at].is({"!=", "<>"});
    const auto operand = operand_ending_at(query_, at - 1);
    const Token& value = query_[right];
    if (query_[at - 1].kind == Kind::number ||
        read_moment(query_[at - 1].kind == Kind::string ? query_[at - 1].text : "")) {
      compare(name_starting_at(query_, right), {Span{.first = at - 1, .last = at - 1}}, convert);
    } else if (is_equality && value.is({"null"})) {
      amended_.at(at).sql = is_negated ? " is not " : " is ";
    } else if (is_equality && operand && type_of(*operand) == Type::any && value.is({"'true'", "'false'"})) {
      // Out of JSON, a boolean is 1 or 0.
      amended_.at(at).sql = is_negated ? " not in " : " in ";
      amended_.at(right).sql = fmt::format("({}, {})", value.sql, value.text);
    } else if (operand && value.is({"date", "datetime"}) && query_[right + 1].is({"("})) {
      is_equality&& value.is({"date"}) ? compare_by_day(*operand) : compare_by_time(*operand, zoned_time);
    } else if (const auto literals = literals_from(query_, right, "", 1); !literals.empty()) {
      compare(operand, literals, convert);
    } else {
      compare_with_computed(at - 1, right, convert);
    }
  }

  /// SQLite would compare a column of text with the spelling of a computed number.
  void compare_with_computed(std::size_t left_end, std::size_t right, std::string_view convert) {
    const bool computes_left = side_has(query_, left_end, -1, {"+", "-", "*", "/"});
    const bool computes_right = side_has(query_, right, 1, {"+", "-", "*", "/"});
    const auto operand =
        computes_left ? name_starting_at(query_, right) : operand_ending_at(query_, left_end);
    if (!operand || type_of(*operand) == Type::any) {
      return;
    }
    const bool is_in_seconds =
        query_[right].is({"unixepoch"}) || (query_[right].is({"strftime"}) && query_[right + 2].is({"'%s'"}));
    if (is_in_seconds && !computes_left && !side_has(query_, right, 1, {"*", "/", "||"})) {
      wrap(*operand, fmt::format("cast({}(", epoch_seconds), ") as real)");
    } else if (computes_left != computes_right && type_of(*operand) == Type::number_text) {
      wrap(*operand, fmt::format("{}(", convert), ")");
    }
  }

  /// `like '2026-03%'` asks for a month, however the column spells its times.
  void amend_like(std::optional<Span> operand, const Token& pattern) {
    static const RE2 period(R"(\d{4}-\d\d(-\d\d?|-)?%)");
    if (operand && pattern.kind == Kind::string && may_hold_times(*operand) &&
        RE2::FullMatch(pattern.text, period)) {
      wrap(*operand, fmt::format("{}(", clock_time), ")");
    }
  }

  /// False unless all the literals are months, or all are years, which only a column of dates can mean.
  bool compare_with_periods(Span operand, const std::vector<Span>& literals) {
    static const RE2 month(R"(\d{4}-\d\d)");
    static const RE2 year(R"(\d{4})");
    const auto are_all = [&](const RE2& period) {
      return std::ranges::all_of(literals,
                                 [&](Span literal) { return RE2::FullMatch(text_of(literal), period); });
    };
    const bool are_periods =
        (may_hold_times(operand) && are_all(month)) || (type_of(operand) == Type::moment && are_all(year));
    if (are_periods) {
      compare_by_start(operand, text_of(literals.front()).size());
      quote(literals);
    }
    return are_periods;
  }

  void compare_by_start(Span operand, std::size_t size) {
    wrap(operand, fmt::format("substr({}(", clock_time), fmt::format("), 1, {})", size));
  }

  void compare_by_day(Span operand) { compare_by_start(operand, std::string_view("2026-03-01").size()); }

  void compare_by_time(Span operand, std::string_view convert) {
    wrap(operand, fmt::format("{}(", convert), fmt::format(") collate {}", by_time));
  }

  /// False unless all the literals are dates. One with no zone is in the zone of each value, and a day equals
  /// any time in it.
  bool compare_with_dates(Span operand, const std::vector<Span>& literals, bool is_equality) {
    bool has_zone = false;
    bool are_days = is_equality;
    for (const Span literal : literals) {
      const auto moment = read_moment(text_of(literal));
      if (!moment) {
        return false;
      }
      has_zone = has_zone || moment->zone;
      are_days = are_days && is_bare_date(text_of(literal));
    }
    if (are_days) {
      compare_by_day(operand);
    } else {
      compare_by_time(operand, has_zone ? zoned_time : clock_time);
    }
    return true;
  }

  void amend_sum(std::size_t argument) {
    const auto name = name_starting_at(query_, argument);
    if (name && query_[name->last + 1].is({")", ","}) && !is_numeric(type_of(*name))) {
      wrap(*name, fmt::format("{}(", number_or_null), ")");
    }
  }

  Type type_of(Span operand) const {
    const Column* const column = column_at(query_, operand, schema_);
    return column != nullptr ? column->type() : Type::any;
  }

  static bool is_numeric(Type type) {
    return type == Type::integer || type == Type::real || type == Type::boolean;
  }

  bool may_hold_times(Span operand) const {
    const Type type = type_of(operand);
    if (type != Type::number_text) {
      return type == Type::moment || is_numeric(type);
    }
    const Profile& has = column_at(query_, operand, schema_)->profile();
    return has.decimal_strings == has.strings;
  }

  std::string text_of(Span literal) const {
    return (literal.first < literal.last ? "-" : "") + query_[literal.last].text;
  }

  void compare(std::optional<Span> operand, const std::vector<Span>& literals, std::string_view convert) {
    if (!operand || literals.empty()) {
      return;
    }
    const Type type = type_of(*operand);
    const bool is_plain = text_of(literals.front()).find_first_of("[{") != 0;
    if (type == Type::list && is_plain && convert == number_or_text) {
      match_any_element(*operand, literals);
      return;
    }
    if ((type == Type::json || type == Type::list) && is_plain && !std::exchange(has_noted_, true)) {
      notes_.push_back(fmt::format(
          "{0} holds arrays or objects, which equal no plain value; name a field inside it, or write: "
          "exists (select 1 from json_each({0}) where value = …).",
          quoted(query_[operand->last].text)));
    }
    if (query_[operand->last - 1].is({"->"}) && is_plain && !text_of(literals.front()).starts_with('"') &&
        text_of(literals.front()) != "null") {
      amended_.at(operand->last - 1).sql = "->>";  // `->` would keep a string's quotes.
    }
    // Text with a few dates in it still equals only its own spelling.
    const bool is_equality = convert == number_or_text;
    if (compare_with_periods(*operand, literals) ||
        ((!is_equality || type != Type::text) && compare_with_dates(*operand, literals, is_equality))) {
      return;
    }
    if (type == Type::version && (!is_equality || contains(text_of(literals.front()), "."))) {
      quote(literals);  // As a number, 1.10 is 1.1.
      return;
    }
    if (needs_all_digits(type, literals)) {
      wrap(*operand, "cast(", fmt::format(" as text) collate {}", by_number));
      quote(literals);
      return;
    }
    const auto is_number = [&](Span literal) { return query_[literal.last].kind == Kind::number; };
    if (!is_numeric(type) && std::ranges::all_of(literals, is_number)) {
      wrap(*operand, fmt::format("{}(", convert), ")");
    }
    for (const Span literal : literals) {
      (is_number(literal) ? match_rounding : match_boolean)(amended_.at(literal.last), type);
    }
  }

  void quote(const std::vector<Span>& literals) {
    for (const Span literal : literals) {
      amended_.at(literal.first).sql.clear();
      amended_.at(literal.last).sql = quoted(text_of(literal), '\'');
    }
  }

  /// `"labels[].name" = 'bug'` can only mean that one of the names is.
  void match_any_element(Span array, const std::vector<Span>& literals) {
    std::string values;
    for (const Span literal : literals) {
      values += (literal.first < literal.last ? ",-" : ",") + query_[literal.last].sql;
    }
    wrap(array, fmt::format("{}(", element_among), values + ')');
  }

  bool needs_all_digits(Type type, const std::vector<Span>& literals) const {
    const auto holds_huge = [](Column* column) { return column->profile().huge_integers > 0; };
    return !is_numeric(type) &&
           (type != Type::any || std::ranges::any_of(schema_.named_columns(), holds_huge)) &&
           std::ranges::any_of(literals, [&](Span literal) {
             return query_[literal.last].kind == Kind::number && is_huge_integer(text_of(literal));
           });
  }

  /// `done = 'true'` for a boolean, and `done = true` for the word.
  static void match_boolean(Token& literal, Type type) {
    const std::string word = to_lower(literal.text);
    if (word != "true" && word != "false") {
      return;
    }
    if (type == Type::boolean) {
      literal.sql = word;
    } else if (type == Type::text && literal.kind != Kind::string) {
      literal.sql = quoted(word, '\'') + " collate nocase";
    }
  }

  /// SQLite reads a few decimals one bit away from the nearest double, so that a cell would not equal its own
  /// digits. With more digits it cannot miss.
  static void match_rounding(Token& literal, Type type) {
    if (type != Type::any && contains(literal.text, ".") && is_decimal(literal.text) &&
        std::isfinite(to_real(literal.text))) {
      literal.sql = fmt::format("{:.17e}", to_real(literal.text));
    }
  }

  void wrap(Span span, const std::string& before, const std::string& after) {
    amended_.at(span.first).sql.insert(0, ' ' + before);
    amended_.at(span.last).sql += after + ' ';
  }

  const Tokens& query_;
  Tokens amended_;
  const Schema& schema_;
  std::vector<std::string>& notes_;
  bool has_noted_ = false;
};

}  // namespace

Tokens amend_comparisons(const Tokens& query, const Schema& schema, std::vector<std::string>& notes) {
  return Amender(query, schema, notes).amend();
}

}  // namespace weir::results::sql
