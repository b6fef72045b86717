// A key as words, so that `createdAt`, `created_at` and `Created-At` are one name. It allocates nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace weir::results::records {

/// Whether `word` is among `words`, which are separated by single spaces.
bool is_one_of(std::string_view word, std::string_view words);

class Name {
public:
  /// A very long key is read only in part.
  explicit Name(std::string_view key);

  /// In lower case, with nothing between the words.
  std::string_view whole() const { return {text_.data(), starts_[count_]}; }
  std::size_t count() const { return count_; }
  /// Empty past the last.
  std::string_view word(std::size_t index) const {
    return index < count_ ? whole().substr(starts_[index], starts_[index + 1] - starts_[index]) : "";
  }
  std::string_view first() const { return word(0); }
  std::string_view last() const { return word(count_ - 1); }
  /// All but the last word, and all from word `index` on.
  std::string_view stem() const { return whole().substr(0, whole().size() - last().size()); }
  std::string_view from(std::size_t index) const { return whole().substr(starts_[index]); }

  bool is(std::string_view names) const { return is_one_of(whole(), names); }
  bool has_word(std::string_view words) const;

private:
  static constexpr std::size_t max_words = 12;

  std::array<char, 64> text_;
  std::array<std::uint8_t, max_words + 1> starts_{};
  std::size_t count_ = 0;
};

}  // namespace weir::results::records
