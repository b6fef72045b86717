// From text to the terms that it is indexed and sought by. Tools and queries go through the same steps.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "weir/catalog/search/lexicon.hpp"
#include "weir/catalog/search/words.hpp"

namespace weir::search {

struct Token {
  std::string text;
  bool is_ideograph = false;
  Term spelling = 0;
  Term stem = 0;
  /// This word joined to the next that is not empty; 0 at the end of a phrase.
  Term pair = 0;
  /// That of the longest listed phrase that holds the word, else the word's own. Never null.
  const Meaning* meaning = nullptr;
  /// The meaning is that of a phrase which an earlier token began.
  bool shares_meaning = false;
};

/// For one thread at a time.
class Analyzer {
public:
  /// Every word, the empty ones such as "the" too.
  std::vector<Token> tokens(std::string_view text);

private:
  struct Known {
    Term stem;
    const Meaning* meaning;
  };
  Token token(const Word& word);

  const Lexicon& lexicon_ = Lexicon::instance();
  Stemmer stemmer_;
  std::unordered_map<Term, Known> known_;
};

/// Whether the lexicon says anything about it.
bool is_listed(const Token& token);

inline bool is_empty(const Token& token) {
  return token.meaning->salience == Salience::nothing;
}

bool speaks_of_removal(std::span<const Token> tokens);

}  // namespace weir::search
