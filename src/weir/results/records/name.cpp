#include "weir/results/records/name.hpp"

#include "weir/base/text.hpp"

namespace weir::results::records {

bool is_one_of(std::string_view word, std::string_view words) {
  if (word.empty()) {
    return false;
  }
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return true;
    }
  }
  return false;
}

Name::Name(std::string_view key) {
  key = key.substr(0, text_.size());
  std::uint8_t size = 0;
  bool after_gap = true;
  for (std::size_t i = 0; i < key.size(); ++i) {
    const char c = key[i];
    if (!is_alnum(c) && static_cast<unsigned char>(c) < 0x80) {
      after_gap = true;
      continue;
    }
    // `HTTPStatus` has two words, but `IDs` one.
    const bool starts_word =
        after_gap || (is_upper(c) && (!is_upper(key[i - 1]) ||
                                      (i + 2 < key.size() && is_lower(key[i + 1]) && is_lower(key[i + 2]))));
    if (starts_word && count_ < max_words) {
      starts_[count_++] = size;
    }
    text_[size++] = to_lower(c);
    after_gap = false;
  }
  starts_[count_] = size;
}

bool Name::has_word(std::string_view words) const {
  for (std::size_t i = 0; i < count_; ++i) {
    if (is_one_of(word(i), words)) {
      return true;
    }
  }
  return false;
}

}  // namespace weir::results::records
