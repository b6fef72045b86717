// Text as search sees it: folded words, their stems, and the hashes that stand for both.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct sb_stemmer;

namespace weir::search {

/// What an index is keyed by. At 64 bits, two of a catalog's terms do not collide in practice.
using Term = std::uint64_t;

/// Seeds that keep the kinds of term apart.
enum Kind : Term { spelling = 0xcbf29ce484222325, stem, synonyms, topic };

/// FNV-1a. A term goes on as a seed, so "key" then "vault" is "keyvault": however a compound is written, it
/// is one term.
constexpr Term term_of(std::string_view text, Term seed = Kind::spelling) {
  for (const char c : text) {
    seed = (seed ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  }
  return seed;
}

struct Word {
  /// In lower case and without accents. Chinese has no spaces, so each character is a word.
  std::string text;
  bool is_ideograph = false;
  /// No punctuation parts it from the word before.
  bool continues = false;
  /// It is a later part of a word in camel case.
  bool is_glued = false;
};

std::vector<Word> split_words(std::string_view text);

/// `word` without a plural s.
std::string_view singular(std::string_view word);

/// English stems. For one thread at a time.
class Stemmer {
public:
  Stemmer();
  /// Valid until the next call, and no longer than `word` is.
  std::string_view operator()(std::string_view word);

private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

}  // namespace weir::search
