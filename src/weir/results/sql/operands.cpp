#include "weir/results/sql/operands.hpp"

#include <algorithm>

namespace weir::results::sql {

using Kind = Token::Kind;

std::optional<Span> name_starting_at(const Tokens& query, std::size_t first) {
  const std::size_t last = query[first + 1].is({"."}) ? first + 2 : first;
  const bool is_whole = query[last].kind == Kind::name && !query[last + 1].is({"(", "||", "->", "->>"});
  return is_whole ? std::optional(Span{.first = first, .last = last}) : std::nullopt;
}

std::optional<Span> operand_ending_at(const Tokens& query, std::size_t last) {
  std::size_t first = last;
  while (query[first - 1].is({"->", "->>"})) {
    first -= 2;
  }
  if (query[first].is({")"})) {
    const std::size_t depth = query[first].depth;
    while (query[--first].depth > depth) {
    }
    --first;
  } else if (query[first - 1].is({"."})) {
    first -= 2;
  }
  const bool is_whole = (query[first].kind == Kind::name || query[first].is({"replace"})) &&
                        !query[first - 1].is({"||", "collate", "over"});
  return is_whole ? std::optional(Span{.first = first, .last = last}) : std::nullopt;
}

Span argument_at(const Tokens& query, std::size_t first) {
  const std::size_t depth = query[first].depth;
  std::size_t end = first + 1;
  while (end < query.size() && query[end].depth >= depth &&
         (query[end].depth > depth || !query[end].is({","}))) {
    ++end;
  }
  return {.first = first, .last = end - 1};
}

bool side_has(const Tokens& query, std::size_t first, int step,
              std::initializer_list<std::string_view> symbols) {
  // A bound on the work for each operator of a huge query.
  constexpr std::size_t longest_side = 64;
  const std::size_t depth = query[first - step].depth;
  for (std::size_t at = first, seen = 0; seen < longest_side && at < query.size(); at += step, ++seen) {
    const Token& token = query[at];
    const bool ends_side =
        token.is({",", "=", "<", ">"}) || (token.kind == Kind::keyword && !token.is({"cast"}));
    if (token.depth < depth || (token.depth == depth && ends_side) || token.is({"select"})) {
      return false;
    }
    if (token.is(symbols)) {
      return true;
    }
  }
  return false;
}

std::vector<Span> literals_from(const Tokens& query, std::size_t first, std::string_view separator,
                                std::size_t limit) {
  std::vector<Span> literals;
  while (literals.size() < limit) {
    const std::size_t last = query[first].is({"-"}) ? first + 1 : first;
    const Token& token = query[last];
    if ((token.kind != Kind::number && token.kind != Kind::string && !token.is({"true", "false"})) ||
        query[last + 1].is({"||"})) {
      break;
    }
    literals.push_back({.first = first, .last = last});
    first = query[last + 1].is({separator}) ? last + 2 : query.size();
  }
  return literals;
}

Column* column_at(const Tokens& query, std::optional<Span> operand, const Schema& schema) {
  if (!operand || (operand->first != operand->last &&
                   (operand->last != operand->first + 2 || !query[operand->first + 1].is({"."})))) {
    return nullptr;
  }
  const auto columns = schema.columns_named(query[operand->last].text);
  const auto differs = [&](const Column* column) { return column->type() != columns.front()->type(); };
  return columns.empty() || std::ranges::any_of(columns, differs) ? nullptr : columns.front();
}

std::optional<std::size_t> time_argument(const Tokens& query, std::size_t call) {
  if (!query[call].is({"date", "time", "datetime", "julianday", "unixepoch", "strftime"}) ||
      !query[call + 1].is({"("}) || query[call + 2].is({")", "*"})) {
    return std::nullopt;
  }
  if (!query[call].is({"strftime"})) {
    return call + 2;
  }
  const std::size_t comma = argument_at(query, call + 2).last + 1;
  return query[comma].is({","}) ? std::optional(comma + 1) : std::nullopt;
}

}  // namespace weir::results::sql
