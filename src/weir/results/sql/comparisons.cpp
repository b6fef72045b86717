#include "weir/results/sql/comparisons.hpp"

#include <algorithm>
#include <cmath>

#include "weir/base/text.hpp"
#include "weir/results/sql/decimal.hpp"
#include "weir/results/sql/functions.hpp"

namespace weir::results::sql {
namespace {

using Kind = Token::Kind;
using Type = Column::Type;

/// Tokens from `first` to `last`, both included.
struct Span {
  std::size_t first;
  std::size_t last;
};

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
        compare(operand_ending_at(before), literals_from(i + 1, "and", 2), number_or_null);
      } else if (token.is({"in"}) && query_[i + 1].is({"("})) {
        compare(operand_ending_at(before), literals_from(i + 2, ",", query_.size()), number_or_text);
      } else if (token.is({"sum", "avg", "total", "median", "percentile"}) && query_[i + 1].is({"("})) {
        amend_sum(i + 2);
      }
    }
    return std::move(amended_);
  }

private:
  void amend_operator(std::size_t at) {
    const std::string_view convert = query_[at].is({"<", "<=", ">", ">="}) ? number_or_null : number_or_text;
    const std::size_t right = query_[at].is({"is"}) && query_[at + 1].is({"not"}) ? at + 2 : at + 1;
    if (query_[at - 1].kind == Kind::number) {
      compare(name_starting_at(right), {Span{.first = at - 1, .last = at - 1}}, convert);
    } else {
      compare(operand_ending_at(at - 1), literals_from(right, "", 1), convert);
    }
  }

  void amend_sum(std::size_t argument) {
    const auto name = name_starting_at(argument);
    if (name && query_[name->last + 1].is({")", ","}) && !is_numeric(type_of(*name))) {
      wrap(*name, fmt::format("{}(", number_or_null), ")");
    }
  }

  /// A column, perhaps with its table, if that is a whole operand.
  std::optional<Span> name_starting_at(std::size_t first) const {
    const std::size_t last = query_[first + 1].is({"."}) ? first + 2 : first;
    const bool is_whole = query_[last].kind == Kind::name && !query_[last + 1].is({"(", "||", "->", "->>"});
    return is_whole ? std::optional(Span{.first = first, .last = last}) : std::nullopt;
  }

  /// A column or a call, with any `->>` steps after it.
  std::optional<Span> operand_ending_at(std::size_t last) const {
    std::size_t first = last;
    while (query_[first - 1].is({"->", "->>"})) {
      first -= 2;
    }
    if (query_[first].is({")"})) {
      const std::size_t depth = query_[first].depth;
      while (query_[--first].depth > depth) {
      }
      --first;
    } else if (query_[first - 1].is({"."})) {
      first -= 2;
    }
    const bool is_whole = (query_[first].kind == Kind::name || query_[first].is({"replace"})) &&
                          !query_[first - 1].is({"||", "collate", "over"});
    return is_whole ? std::optional(Span{.first = first, .last = last}) : std::nullopt;
  }

  /// Up to `limit` literals with `separator` between them. A number takes its sign along.
  std::vector<Span> literals_from(std::size_t first, std::string_view separator, std::size_t limit) const {
    std::vector<Span> literals;
    while (literals.size() < limit) {
      const std::size_t last = query_[first].is({"-"}) ? first + 1 : first;
      const Token& token = query_[last];
      if ((token.kind != Kind::number && token.kind != Kind::string && !token.is({"true", "false"})) ||
          query_[last + 1].is({"||"})) {
        break;
      }
      literals.push_back({.first = first, .last = last});
      first = query_[last + 1].is({separator}) ? last + 2 : query_.size();
    }
    return literals;
  }

  /// `any` unless the operand is a column, of one type in every table that has it.
  Type type_of(Span operand) const {
    const bool is_name = operand.first == operand.last ||
                         (operand.last == operand.first + 2 && query_[operand.first + 1].is({"."}));
    const auto columns = is_name ? schema_.columns_named(query_[operand.last].text) : std::vector<Column*>();
    const auto differs = [&](const Column* column) { return column->type() != columns.front()->type(); };
    return columns.empty() || std::ranges::any_of(columns, differs) ? Type::any : columns.front()->type();
  }

  static bool is_numeric(Type type) {
    return type == Type::integer || type == Type::real || type == Type::boolean;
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
    if ((type == Type::json || type == Type::list) && is_plain && notes_.empty()) {
      notes_.push_back(fmt::format(
          "{0} holds arrays or objects, which equal no plain value; name a field inside it, or write: "
          "exists (select 1 from json_each({0}) where value = …).",
          quoted(query_[operand->last].text)));
    }
    if (needs_all_digits(type, literals)) {
      wrap(*operand, "cast(", fmt::format(" as text) collate {}", by_number));
      for (const Span literal : literals) {
        amended_.at(literal.first).sql.clear();
        amended_.at(literal.last).sql = quoted(text_of(literal), '\'');
      }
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
};

}  // namespace

Tokens amend_comparisons(const Tokens& query, const Schema& schema, std::vector<std::string>& notes) {
  return Amender(query, schema, notes).amend();
}

}  // namespace weir::results::sql
