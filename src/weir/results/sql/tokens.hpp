// A query as tokens that can be amended and written out again. SQLite does the parsing; this only finds the
// names in a query, and the few places where it must be helped.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace weir::results::sql {

struct Token {
  enum class Kind { keyword, name, string, number, symbol };

  Kind kind = Kind::symbol;
  /// Without its quotes.
  std::string text;
  /// What SQLite is given.
  std::string sql;
  bool follows_space = false;
  /// The brackets that are open around it.
  std::size_t depth = 0;

  /// Whether it is one of these symbols or unquoted words, in any case.
  bool is(std::initializer_list<std::string_view> words) const;
};

class Tokens {
public:
  /// Drops comments, and makes one name of `user.login` or `labels[].name`, unless `user` is a table.
  explicit Tokens(std::string_view query);

  std::size_t size() const { return tokens_.size(); }
  /// An empty symbol past either end, so that neighbours need no checks.
  const Token& operator[](std::size_t index) const;
  Token& at(std::size_t index) { return tokens_[index]; }

  /// Whether this token might name a column. SQLite lets many keywords do so.
  bool may_be_column(std::size_t index) const;
  /// Whether the query takes columns without naming them.
  bool has_star() const;
  bool mentions_json() const;

  std::string sql() const;

private:
  std::vector<Token> tokens_;
};

/// `text` between two of `quote`, with those inside doubled.
std::string quoted(std::string_view text, char quote = '"');

}  // namespace weir::results::sql
