// What search knows of English and Chinese, read once from the word lists in lexicon/. Safe from any thread.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "weir/catalog/search/words.hpp"

namespace weir::search {

/// How much a word says about which tool is wanted.
enum class Salience : unsigned char { nothing, little, full };

struct Meaning {
  /// One for each sense; a sense's synonyms and translations share it.
  std::vector<Term> senses;
  std::vector<Term> topics;
  Salience salience = Salience::full;
  /// It is a verb such as "delete".
  bool removes = false;
  bool is_one_word = false;
};

class Lexicon {
public:
  static const Lexicon& instance();

  /// The meaning of a word in any inflection, or null.
  const Meaning* find(std::string_view word, Term stem) const;
  /// Whether `text` is listed as one word, and not only as a phrase.
  bool is_word(std::string_view text) const;

  struct Phrase {
    const Meaning* meaning = nullptr;
    std::size_t length = 0;
  };
  /// The longest listed phrase, of two words or more, with which `words` begin.
  Phrase longest_phrase(std::span<const Word> words) const;

private:
  Lexicon();
  const Meaning* find(Term spelling) const;
  void read_thesaurus(std::string_view text, Stemmer& stemmer);
  void read_classes(std::string_view text, Stemmer& stemmer);
  Meaning& entry(std::string_view phrase, Stemmer& stemmer);

  std::unordered_map<Term, Meaning> meanings_;
  /// What some listed phrase begins with.
  std::unordered_set<Term> beginnings_;
  struct Lemma {
    const Meaning* meaning;
    std::size_t size;
  };
  /// By stem, the shortest listed word: "booked" is a form of "book", not of "booking".
  std::unordered_map<Term, Lemma> lemmas_;
};

}  // namespace weir::search
