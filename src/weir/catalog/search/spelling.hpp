// Corrects a mistyped word to one that the catalog uses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "weir/catalog/search/words.hpp"

namespace weir::search {

class Speller {
public:
  /// Counts one use of `word`.
  void add(std::string_view word);

  /// The nearest word within one edit, or two for a long word; the commonest among equals. Empty if none.
  std::string_view correct(std::string_view word) const;

private:
  struct Candidate {
    std::string word;
    /// One bit for each letter, which rules out nearly all candidates without comparing them.
    std::uint32_t letters;
    std::uint32_t uses;
  };
  std::vector<Candidate> candidates_;
  std::unordered_map<Term, std::size_t> positions_;
};

}  // namespace weir::search
