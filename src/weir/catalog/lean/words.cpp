#include "weir/catalog/lean/words.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::catalog {
namespace {

using search::Term;
using search::term_of;

/// Chinese punctuation and particles.
constexpr std::array idle_characters = {term_of("，"), term_of("。"), term_of("；"), term_of("："),
                                        term_of("、"), term_of("（"), term_of("）"), term_of("的"),
                                        term_of("为"), term_of("是")};

bool is_filler(std::string_view word) {
  static const std::unordered_set<Term> fillers = [] {
    std::unordered_set<Term> terms;
    for (const std::string_view filler : split(
             "a an the of to for in on at by with from into as is are be will this that these those it its "
             "and or which where whether you your s use used using specific specified specify given provided "
             "existing optional optionally set value parameter tool perform get retrieve fetch return "
             "returned returns want desired unique new detail details info information about represents "
             "defines detailed comprehensive retrieves gets",
             ' ')) {
      terms.insert(term_of(filler));
    }
    return terms;
  }();
  return fillers.contains(term_of(word));
}

std::string_view without_ending(std::string_view word) {
  constexpr std::size_t shortest_stem = 3;
  for (const std::string_view ending : {"ies", "ing", "ed", "es", "s", "e", "y"}) {
    if (word.size() >= ending.size() + shortest_stem && word.ends_with(ending) && !word.ends_with("ss")) {
      return word.substr(0, word.size() - ending.size());
    }
  }
  return word;
}

/// Names abbreviate what descriptions spell out.
std::string_view abbreviated(std::string_view stem) {
  static const std::unordered_map<std::string_view, std::string_view> abbreviations = {
      {"identifier", "id"},   {"ids", "id"},           {"maximum", "max"},     {"minimum", "min"},
      {"repositor", "repo"},  {"organization", "org"}, {"director", "dir"},    {"configuration", "config"},
      {"argument", "arg"},    {"environment", "env"},  {"databas", "db"},      {"document", "doc"},
      {"referenc", "ref"},    {"messag", "msg"},       {"number", "num"},      {"index", "idx"},
      {"application", "app"}, {"sourc", "src"},        {"destination", "dest"}};
  const auto found = abbreviations.find(stem);
  return found == abbreviations.end() ? stem : found->second;
}

/// The gist of an ASCII word in either case; 0 for a filler. Prose repeats few words many times, so recent
/// ones are remembered.
Term gist_term(std::string_view word) {
  thread_local std::array<std::pair<Term, Term>, 2048> recent{};
  const Term spelling = term_of(word);
  auto& [known, term] = recent[(spelling ^ (spelling >> 32)) % recent.size()];
  if (known != spelling) {
    const std::string lower = to_lower(word);
    const std::string_view gist = gist_of(lower);
    known = spelling;
    term = gist.empty() ? 0 : term_of(gist);
  }
  return term;
}

}  // namespace

std::string_view gist_of(std::string_view word) {
  return is_filler(word) ? "" : abbreviated(without_ending(word));
}

Words::Words(std::string_view text) {
  words_.reserve(text.size() / 4 + 1);
  for (const auto* start = text.begin(); start != text.end();) {
    const auto* end = start + 1;
    if (is_alnum(*start)) {
      end = std::find_if_not(end, text.end(), [](char c) { return is_alnum(c); });
      if (std::none_of(start + 1, end, [](char c) { return is_upper(c); })) {
        words_.push_back(gist_term({start, end}));
      } else {
        std::ranges::transform(identifier_words({start, end}), std::back_inserter(words_), gist_term);
      }
    } else if (static_cast<unsigned char>(*start) >= 0x80) {
      end = std::find_if_not(end, text.end(), [](char c) { return utf8::is_continuation(c); });
      const Term character = term_of({start, end});
      words_.push_back(std::ranges::count(idle_characters, character) > 0 ? 0 : character);
    }
    start = end;
  }
  std::erase(words_, 0);
  std::ranges::sort(words_);
  words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
}

Words& Words::add(const Words& other) {
  std::vector<Term> both;
  both.reserve(size() + other.size());
  std::ranges::set_union(words_, other.words_, std::back_inserter(both));
  words_ = std::move(both);
  return *this;
}

Words Words::shared_with(const Words& other) const {
  Words both;
  std::ranges::set_intersection(words_, other.words_, std::back_inserter(both.words_));
  return both;
}

bool Words::has(Term word) const {
  return std::ranges::binary_search(words_, word);
}

std::size_t Words::count_missing_from(const Words& other) const {
  return std::ranges::count_if(words_, [&other](Term word) { return !other.has(word); });
}

bool Words::is_within(const Words& other) const {
  return std::ranges::all_of(words_, [&other](Term word) { return other.has(word); });
}

}  // namespace weir::catalog
