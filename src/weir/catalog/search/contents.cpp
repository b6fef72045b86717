#include "weir/catalog/search/contents.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "weir/catalog/search/analyzer.hpp"
#include "weir/catalog/search/fields.hpp"

namespace weir::search {
namespace {

using PerField = std::array<float, Field::count>;

constexpr PerField field_weights = {3, 1, 2, 1, 0.5};
/// How far a word counts for less in a field that is longer than most: BM25's b.
constexpr float length_penalty = 0.75F;

constexpr std::size_t max_name_words = std::numeric_limits<NameWords>::digits;

/// Over the tools that have the field, so that a rare field is not always a long one.
PerField mean_sizes(std::span<const Fields> tools) {
  PerField means{};
  for (std::size_t field = 0; field < Field::count; ++field) {
    std::size_t bytes = 0;
    std::size_t holders = 0;
    for (const Fields& fields : tools) {
      bytes += fields[field].size();
      holders += fields[field].empty() ? 0 : 1;
    }
    means[field] = holders == 0 ? 1 : static_cast<float>(bytes) / static_cast<float>(holders);
  }
  return means;
}

class Builder {
public:
  Contents build(std::span<const Entry> entries) && {
    std::vector<Fields> tools(entries.size());
    std::ranges::transform(entries, tools.begin(), fields_of);
    mean_sizes_ = mean_sizes(tools);
    name_stems_.resize(entries.size());
    for (std::size_t tool = 0; tool < entries.size(); ++tool) {
      add_tool(tool, entries[tool], tools[tool]);
    }
    contents_.postings.finish(entries.size());
    for (std::size_t tool = 0; tool < entries.size(); ++tool) {
      contents_.tools[tool].name_shares = shares_of(name_stems_[tool]);
    }
    return std::move(contents_);
  }

private:
  void add_tool(std::size_t tool, const Entry& entry, const Fields& fields) {
    ToolFacts facts{.original_name = entry.tool["name"].string()};
    for (std::size_t field = 0; field < Field::count; ++field) {
      const std::vector<Token> tokens = analyzer_.tokens(fields[field]);
      const float relative_size = static_cast<float>(fields[field].size()) / mean_sizes_[field];
      const float weight = field_weights[field] / (1 + (length_penalty * (relative_size - 1)));
      for (const Token& token : tokens) {
        if (!is_empty(token)) {
          add_token(token, tool, weight, field == Field::name ? add_name_word(tool, token) : NameWords{0});
        }
      }
      facts.removes |= field == Field::name && speaks_of_removal(tokens);
    }
    contents_.names.push_back(entry.name);
    contents_.tools.push_back(std::move(facts));
  }

  NameWords add_name_word(std::size_t tool, const Token& token) {
    std::vector<Term>& stems = name_stems_[tool];
    if (stems.size() == max_name_words) {
      return 0;
    }
    stems.push_back(token.stem);
    return static_cast<NameWords>(1U << (stems.size() - 1));
  }

  void add_token(const Token& token, std::size_t tool, float weight, NameWords name_word) {
    Postings& postings = contents_.postings;
    postings.add(token.stem, tool, weight, name_word);
    if (!token.is_ideograph) {
      postings.add(token.spelling, tool, weight, name_word);
      contents_.speller.add(token.text);
    }
    if (token.pair != 0) {
      postings.add(token.pair, tool, weight, static_cast<NameWords>(name_word * 3));  // With the next word.
    }
    // The later words of a phrase add no weight, but a synonym of the phrase covers them too.
    const float meaning_weight = token.shares_meaning ? 0 : weight;
    for (const Term sense : token.meaning->senses) {
      postings.add(sense, tool, meaning_weight, name_word);
    }
    for (const Term topic : token.meaning->topics) {
      postings.add(topic, tool, meaning_weight, 0);
    }
  }

  std::vector<float> shares_of(std::span<const Term> stems) const {
    std::vector<float> shares(stems.size());
    std::ranges::transform(stems, shares.begin(), [&](Term stem) { return contents_.postings.rarity(stem); });
    const float total = std::accumulate(shares.begin(), shares.end(), 0.F);
    for (float& share : shares) {
      share /= total;
    }
    return shares;
  }

  Analyzer analyzer_;
  PerField mean_sizes_{};
  std::vector<std::vector<Term>> name_stems_;
  Contents contents_;
};

}  // namespace

Contents build_contents(std::span<const Entry> entries) {
  return Builder().build(entries);
}

}  // namespace weir::search
