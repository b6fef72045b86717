// The words that carry a text's meaning, for telling whether one text says more than another.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace weir::catalog {

class Words {
public:
  Words() = default;
  /// Identifiers are split, words stemmed, fillers dropped, and other scripts taken a character at a time.
  explicit Words(std::string_view text);

  Words& add(std::string_view text) { return add(Words(text)); }
  Words& add(const Words& other);

  /// How many of these `other` lacks.
  std::size_t count_missing_from(const Words& other) const;
  bool is_within(const Words& other) const;

  std::size_t size() const { return words_.size(); }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

private:
  bool has(std::string_view word) const;

  /// Sorted.
  std::vector<std::string> words_;
};

}  // namespace weir::catalog
