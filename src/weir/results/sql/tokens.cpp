#include "weir/results/sql/tokens.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <sqlite3.h>

#include "weir/base/text.hpp"

namespace weir::results::sql {
namespace {

using Kind = Token::Kind;
constexpr std::size_t npos = std::string_view::npos;

bool is_word_part(char c) {
  return is_alnum(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_word(const Token& token) {
  return token.kind == Kind::name || token.kind == Kind::keyword;
}

/// The size of the white space or comment that `text` starts with.
std::size_t blank_size(std::string_view text) {
  if (text.starts_with("--")) {
    return std::min(text.find('\n'), text.size());
  }
  if (text.starts_with("/*")) {
    return std::min(text.find("*/", 2), text.size() - 2) + 2;
  }
  return is_space(text.front()) ? 1 : 0;
}

/// One that is never closed is left for SQLite to report.
Token read_quoted(std::string_view text) {
  const char closing = text.front() == '[' ? ']' : text.front();
  Token token{.kind = closing == '\'' ? Kind::string : Kind::name};
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == closing) {
      if (closing == ']' || !text.substr(at + 1).starts_with(closing)) {
        token.sql = text.substr(0, at + 1);
        return token;
      }
      ++at;
    }
    token.text += text[at];
  }
  return {.sql = std::string(text)};
}

std::size_t number_size(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && (is_word_part(text[at]) || text[at] == '.' ||
                              ((text[at] == '+' || text[at] == '-') && to_lower(text[at - 1]) == 'e'))) {
    ++at;
  }
  return at;
}

/// With any subscripts, as in `labels[0]`.
std::size_t word_size(std::string_view text) {
  std::size_t at = std::ranges::find_if_not(text, is_word_part) - text.begin();
  while (text.substr(at).starts_with('[')) {
    const std::size_t end = text.find_first_not_of("-0123456789", at + 1);
    if (end == npos || text[end] != ']') {
      break;
    }
    at = end + 1;
  }
  return at;
}

std::size_t symbol_size(std::string_view text) {
  for (const std::string_view symbol : {"->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"}) {
    if (text.starts_with(symbol)) {
      return symbol.size();
    }
  }
  return 1;
}

Token read_token(std::string_view text) {
  const auto plain = [&](Kind kind, std::size_t size) {
    return Token{
        .kind = kind, .text = std::string(text.substr(0, size)), .sql = std::string(text.substr(0, size))};
  };
  if (contains("'\"`[", text.substr(0, 1))) {
    return read_quoted(text);
  }
  if (is_digit(text.front()) || (text.size() > 1 && text.front() == '.' && is_digit(text[1]))) {
    return plain(Kind::number, number_size(text));
  }
  if (is_word_part(text.front())) {
    const std::size_t size = word_size(text);
    return plain(sqlite3_keyword_check(text.data(), static_cast<int>(size)) != 0 ? Kind::keyword : Kind::name,
                 size);
  }
  return plain(Kind::symbol, symbol_size(text));
}

std::vector<Token> read_tokens(std::string_view query) {
  std::vector<Token> tokens;
  bool follows_space = false;
  std::size_t depth = 0;
  while (!query.empty()) {
    if (const std::size_t blank = blank_size(query)) {
      query.remove_prefix(blank);
      follows_space = true;
      continue;
    }
    Token& token = tokens.emplace_back(read_token(query));
    query.remove_prefix(token.sql.size());
    token.follows_space = std::exchange(follows_space, false);
    depth -= token.is({")"}) && depth > 0 ? 1 : 0;
    token.depth = depth;
    depth += token.is({"("}) ? 1 : 0;
  }
  return tokens;
}

/// The tables and their aliases, in lower case: the words of every FROM clause.
std::set<std::string> table_names(const Tokens& tokens) {
  enum class Clause { other, from, on };
  std::vector<Clause> clauses(tokens.size() + 1, Clause::other);
  std::set<std::string> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    Clause& clause = clauses[token.depth];
    if (tokens[i + 1].is({"."}) || tokens[i - 1].is({"."})) {
      continue;
    }
    if (token.is({"("})) {
      clauses[token.depth + 1] =
          clause == Clause::from && tokens[i - 1].is({"from", "join", ",", "("}) ? clause : Clause::other;
    } else if ((token.is({"from", "join"}) && !tokens[i - 1].is({"distinct"})) ||
               (token.is({","}) && clause == Clause::on)) {
      clause = Clause::from;
    } else if (token.is({"on", "select", "where", "group", "having", "window", "order", "limit"})) {
      clause = token.is({"on"}) ? Clause::on : Clause::other;
    } else if (clause == Clause::from && is_word(token)) {
      names.insert(to_lower(token.text));
    }
  }
  return names;
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(words, [&](std::string_view word) { return equals_ignoring_case(sql, word); });
}

Tokens::Tokens(std::string_view query) : tokens_(read_tokens(query)) {
  const std::set<std::string> tables = table_names(*this);
  std::vector<Token> joined;
  for (std::size_t i = 0; i < size(); ++i) {
    Token token = tokens_[i];
    const bool is_qualified = (*this)[i - 1].is({"."});
    const bool is_path = is_word(token) && (is_qualified || !tables.contains(to_lower(token.text)));
    bool needs_quotes = is_word(token) && token.text == token.sql &&
                        (contains(token.text, "[") || (is_qualified && token.kind == Kind::keyword));
    for (; is_path && (*this)[i + 1].is({"."}) && is_word((*this)[i + 2]); i += 2) {
      token.text += '.' + tokens_[i + 2].text;
      needs_quotes = true;
    }
    token.sql = token.is({"ilike"}) ? "like" : token.sql;  // SQLite's ignores case already.
    if (needs_quotes) {
      token.kind = Kind::name;
      token.sql = quoted(token.text);
    }
    joined.push_back(std::move(token));
  }
  while (!joined.empty() && joined.back().is({";"})) {
    joined.pop_back();
  }
  tokens_ = std::move(joined);
}

const Token& Tokens::operator[](std::size_t index) const {
  static const Token none;
  return index < size() ? tokens_[index] : none;
}

bool Tokens::may_be_column(std::size_t index) const {
  return is_word((*this)[index]) && !(*this)[index + 1].is({"(", ".", "by"});
}

bool Tokens::has_star() const {
  for (std::size_t i = 0; i < size(); ++i) {
    if (tokens_[i].is({"natural"}) ||
        (tokens_[i].is({"*"}) && (*this)[i - 1].is({"select", "distinct", "all", ",", "."}))) {
      return true;
    }
  }
  return false;
}

bool Tokens::mentions_json() const {
  return std::ranges::any_of(tokens_, [](const Token& token) {
    return token.is({"->", "->>"}) || to_lower(token.sql).starts_with("json");
  });
}

std::string Tokens::sql() const {
  std::string text;
  for (const Token& token : tokens_) {
    text += token.follows_space ? " " : "";
    text += token.sql;
  }
  return text;
}

std::string quoted(std::string_view text, char quote) {
  std::string out(1, quote);
  for (const char c : text) {
    out.append(c == quote ? 2 : 1, c);
  }
  return out + quote;
}

}  // namespace weir::results::sql
