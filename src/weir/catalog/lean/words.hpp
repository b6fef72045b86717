// The words that carry a text's meaning, for telling whether one text says more than another.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "weir/catalog/search/words.hpp"

namespace weir::catalog {

/// What the inflections and the abbreviation of a lower-case word have in common. Empty for a filler.
std::string_view gist_of(std::string_view word);

class Words {
public:
  Words() = default;
  /// Identifiers are split, words stemmed, fillers dropped, and other scripts taken a character at a time.
  explicit Words(std::string_view text);

  Words& add(std::string_view text) { return add(Words(text)); }
  Words& add(const Words& other);

  Words shared_with(const Words& other) const;
  bool has(search::Term word) const;
  /// How many of these `other` lacks.
  std::size_t count_missing_from(const Words& other) const;
  bool is_within(const Words& other) const;

  std::size_t size() const { return words_.size(); }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

private:
  /// Sorted.
  std::vector<search::Term> words_;
};

}  // namespace weir::catalog
