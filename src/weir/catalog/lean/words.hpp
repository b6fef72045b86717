// The words that carry a text's meaning, for telling whether one text says more than another.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

namespace weir::catalog {

class Words {
public:
  Words() = default;
  explicit Words(std::string_view text) { add(text); }

  /// Identifiers are split, endings and filler words dropped, and other scripts taken a character at a time.
  Words& add(std::string_view text);

  /// How many of these `other` lacks. An abbreviation stands for its word, as `repo` for `repository`.
  std::size_t count_missing_from(const Words& other) const;
  bool is_within(const Words& other) const { return count_missing_from(other) == 0; }

  std::size_t size() const { return words_.size(); }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

private:
  bool has(std::string_view word) const;

  std::set<std::string, std::less<>> words_;
};

}  // namespace weir::catalog
