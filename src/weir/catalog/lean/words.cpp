#include "weir/catalog/lean/words.hpp"

#include <algorithm>
#include <unordered_set>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::catalog {
namespace {

bool is_filler(std::string_view word) {
  static const auto listed = split(
      "a an the of to for in on at by with from into as is are be will this that these those it its and or "
      "which where "
      "whether you your s use used using specific specified specify given provided existing optional "
      "optionally "
      "set value parameter tool perform get retrieve fetch return returned returns want desired unique new",
      ' ');
  static const std::unordered_set<std::string_view> fillers(listed.begin(), listed.end());
  return fillers.contains(word);
}

std::string stem(std::string word) {
  constexpr std::size_t shortest_stem = 3;
  if (word == "ids") {
    return "id";
  }
  for (const std::string_view ending : {"ies", "ing", "ed", "es", "s", "e", "y"}) {
    if (word.size() >= ending.size() + shortest_stem && word.ends_with(ending) && !word.ends_with("ss")) {
      word.resize(word.size() - ending.size());
      break;
    }
  }
  return word;
}

}  // namespace

Words& Words::add(std::string_view text) {
  std::string ascii;
  for (std::size_t i = 0; i < text.size();) {
    std::size_t end = i + 1;
    while (end < text.size() && utf8::is_continuation(text[end])) {
      ++end;
    }
    if (end - i > 1) {
      words_.emplace(text.substr(i, end - i));
    }
    ascii += end - i > 1 ? ' ' : text[i];
    i = end;
  }
  for (std::string& word : identifier_words(ascii)) {
    if (!is_filler(word)) {
      words_.insert(word == "identifier" ? "id" : stem(std::move(word)));
    }
  }
  return *this;
}

bool Words::has(std::string_view word) const {
  constexpr std::size_t shortest_abbreviation = 3;
  constexpr std::size_t longest_abbreviation = 6;
  if (words_.contains(word)) {
    return true;
  }
  for (std::size_t size = shortest_abbreviation; size < word.size() && size <= longest_abbreviation; ++size) {
    if (is_alpha(word.front()) && words_.contains(word.substr(0, size))) {
      return true;
    }
  }
  return false;
}

std::size_t Words::count_missing_from(const Words& other) const {
  return std::ranges::count_if(words_, [&other](const std::string& word) { return !other.has(word); });
}

}  // namespace weir::catalog
