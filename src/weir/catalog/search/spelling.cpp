#include "weir/catalog/search/spelling.hpp"

#include <algorithm>
#include <bit>

#include "weir/base/text.hpp"

namespace weir::search {
namespace {

/// Nearly every shorter word is one edit from another.
constexpr std::size_t shortest_word = 4;
constexpr std::size_t longest_word = 24;
constexpr std::size_t shortest_with_two_edits = 8;

bool is_correctable(std::string_view word) {
  return word.size() >= shortest_word && word.size() <= longest_word && std::ranges::all_of(word, is_lower);
}

std::uint32_t letters_of(std::string_view word) {
  std::uint32_t letters = 0;
  for (const char c : word) {
    letters |= 1U << static_cast<unsigned>(c - 'a');
  }
  return letters;
}

}  // namespace

void Speller::add(std::string_view word) {
  if (is_correctable(word)) {
    const auto [position, is_new] = positions_.try_emplace(term_of(word), candidates_.size());
    if (is_new) {
      candidates_.push_back({.word = std::string(word), .letters = letters_of(word)});
    }
    ++candidates_[position->second].uses;
  }
}

std::string_view Speller::correct(std::string_view word) const {
  if (!is_correctable(word)) {
    return {};
  }
  const std::uint32_t letters = letters_of(word);
  std::size_t edits = word.size() < shortest_with_two_edits ? 1 : 2;
  const Candidate* best = nullptr;
  for (const Candidate& candidate : candidates_) {
    // People rarely mistype the first letter, and a word that differs there is usually another word.
    if (candidate.word.front() != word.front() || candidate.word.size() > word.size() + edits ||
        word.size() > candidate.word.size() + edits ||
        static_cast<std::size_t>(std::popcount(letters ^ candidate.letters)) > 2 * edits) {
      continue;
    }
    const std::size_t distance = edit_distance(word, candidate.word);
    if (distance < edits || (distance == edits && (best == nullptr || candidate.uses > best->uses))) {
      best = &candidate;
      edits = distance;
    }
  }
  return best == nullptr ? std::string_view() : best->word;
}

}  // namespace weir::search
