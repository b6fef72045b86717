// The inverted index: for each term, the tools that hold it and what it is worth to each, by BM25F.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "weir/catalog/search/words.hpp"

namespace weir::search {

/// One bit for each word of a tool's name.
using NameWords = std::uint16_t;

struct Posting {
  std::uint32_t tool;
  float score;
  /// The words of the name that the term stands for.
  NameWords name_words;
};

class Postings {
public:
  /// Counts an occurrence, already weighted by its field. Tools come in order.
  void add(Term term, std::size_t tool, float weight, NameWords name_words);
  /// Turns the counts into scores; nothing is added after it.
  void finish(std::size_t tool_count);

  std::span<const Posting> find(Term term) const;
  /// The inverse document frequency, once finished.
  float rarity(Term term) const;

private:
  std::unordered_map<Term, std::vector<Posting>> lists_;
  std::size_t tool_count_ = 0;
};

}  // namespace weir::search
