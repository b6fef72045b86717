#include "weir/catalog/search/analyzer.hpp"

#include <algorithm>
#include <utility>

namespace weir::search {
namespace {

const Meaning unlisted;

/// A brand in camel case, such as YouTube, is one word when the lexicon knows it.
void rejoin_listed(std::vector<Word>& words, const Lexicon& lexicon) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].is_glued && lexicon.is_word(words[kept - 1].text + words[i].text)) {
      words[kept - 1].text += words[i].text;
    } else if (kept++ != i) {
      words[kept - 1] = std::move(words[i]);
    }
  }
  words.resize(kept);
}

void add_phrase_meanings(std::span<Token> tokens, std::span<const Word> words, const Lexicon& lexicon) {
  for (std::size_t i = 0; i < words.size();) {
    const Lexicon::Phrase phrase = lexicon.longest_phrase(words.subspan(i));
    for (std::size_t part = 0; part < phrase.length; ++part) {
      tokens[i + part].meaning = phrase.meaning;
      tokens[i + part].shares_meaning = part > 0;
    }
    i += std::max<std::size_t>(phrase.length, 1);
  }
}

void add_pairs(std::span<Token> tokens, std::span<const Word> words) {
  Token* before = nullptr;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    if (!words[i].continues || (before != nullptr && before->is_ideograph != token.is_ideograph)) {
      before = nullptr;
    }
    if (!is_empty(token)) {
      if (before != nullptr) {
        before->pair = term_of(singular(token.text), before->spelling);
      }
      before = &token;
    }
  }
}

}  // namespace

std::vector<Token> Analyzer::tokens(std::string_view text) {
  std::vector<Word> words = split_words(text);
  rejoin_listed(words, lexicon_);
  std::vector<Token> tokens;
  tokens.reserve(words.size());
  for (const Word& word : words) {
    tokens.push_back(token(word));
  }
  add_phrase_meanings(tokens, words, lexicon_);
  add_pairs(tokens, words);
  return tokens;
}

Token Analyzer::token(const Word& word) {
  const Term spelling = term_of(word.text);
  const auto [found, is_new] = known_.try_emplace(spelling);
  Known& known = found->second;
  if (is_new) {
    known.stem = term_of(word.is_ideograph ? word.text : stemmer_(word.text), Kind::stem);
    const Meaning* meaning = lexicon_.find(word.text, known.stem);
    known.meaning = meaning == nullptr ? &unlisted : meaning;
  }
  return {.text = word.text,
          .is_ideograph = word.is_ideograph,
          .spelling = spelling,
          .stem = known.stem,
          .meaning = known.meaning};
}

bool is_listed(const Token& token) {
  return token.meaning != &unlisted;
}

bool speaks_of_removal(std::span<const Token> tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) { return token.meaning->removes; });
}

}  // namespace weir::search
