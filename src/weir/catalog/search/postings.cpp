#include "weir/catalog/search/postings.hpp"

#include <cmath>

namespace weir::search {

void Postings::add(Term term, std::size_t tool, float weight, NameWords name_words) {
  std::vector<Posting>& list = lists_[term];
  if (list.empty() || list.back().tool != tool) {
    list.push_back({.tool = static_cast<std::uint32_t>(tool)});
  }
  list.back().score += weight;
  list.back().name_words |= name_words;
}

void Postings::finish(std::size_t tool_count) {
  constexpr float saturation = 1.2F;  // BM25's k1.
  tool_count_ = tool_count;
  for (auto& [term, list] : lists_) {
    const float ceiling = rarity(term) * (saturation + 1);
    for (Posting& posting : list) {
      posting.score = ceiling * posting.score / (posting.score + saturation);
    }
  }
}

std::span<const Posting> Postings::find(Term term) const {
  const auto found = lists_.find(term);
  return found == lists_.end() ? std::span<const Posting>() : found->second;
}

float Postings::rarity(Term term) const {
  const auto holders = static_cast<float>(find(term).size());
  return std::log1p((static_cast<float>(tool_count_) - holders + 0.5F) / (holders + 0.5F));
}

}  // namespace weir::search
