#include "weir/catalog/search/index.hpp"

#include <algorithm>
#include <tuple>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/search/contents.hpp"
#include "weir/catalog/search/query.hpp"

namespace weir::search {
namespace {

constexpr std::size_t max_query_bytes = 2048;

/// What a tool gains when the query says all that its name does.
constexpr float name_coverage_gain = 0.3F;
/// What is left to a tool that removes things, when the query does not ask for that.
constexpr double unasked_removal_share = 0.8;

struct Match {
  float score = 0;
  /// The best alternative so far of the clause that last touched this tool.
  float clause_score = 0;
  const Clause* clause = nullptr;
  NameWords name_words = 0;
  bool is_firm = false;
};

std::vector<Match> match(const Query& query, const Contents& contents) {
  std::vector<Match> matches(contents.tools.size());
  for (const Clause& clause : query.clauses) {
    for (const auto& [term, weight] : clause) {
      for (const Posting& posting : contents.postings.find(term)) {
        Match& match = matches[posting.tool];
        const float counted = match.clause == &clause ? match.clause_score : 0;
        match.clause = &clause;
        match.clause_score = std::max(counted, weight * posting.score);
        match.score += match.clause_score - counted;
        match.name_words |= posting.name_words;
        match.is_firm |= weight >= least_firm_weight;
      }
    }
  }
  return matches;
}

float name_coverage(const ToolFacts& tool, NameWords matched) {
  float coverage = 0;
  for (std::size_t word = 0; word < tool.name_shares.size(); ++word) {
    coverage += ((matched >> word) & 1U) != 0 ? tool.name_shares[word] : 0;
  }
  return coverage;
}

/// 3 for the exposed name, 2 for the original, 1 for either in another case.
int name_rank(std::string_view query, std::string_view exposed, std::string_view original) {
  if (query == exposed || query == original) {
    return query == exposed ? 3 : 2;
  }
  return equals_ignoring_case(query, exposed) || equals_ignoring_case(query, original) ? 1 : 0;
}

}  // namespace

Index::Index(std::span<const Entry> entries)
    : contents_(std::make_shared<Contents>(build_contents(entries))) {}

std::vector<Hit> Index::search(std::string_view query, std::size_t limit) const {
  query = trim(utf8::prefix(query, max_query_bytes));
  if (query.empty() || contents_->tools.empty()) {
    return {};
  }
  const Query parsed = parse_query(query, contents_->postings, contents_->speller);
  const std::vector<Match> matches = match(parsed, *contents_);
  // More than any tool can score by its words.
  const double named_score = 1 + (2 * std::ranges::max_element(matches, {}, &Match::score)->score);
  std::vector<Hit> hits;
  for (std::size_t i = 0; i < matches.size(); ++i) {
    const ToolFacts& tool = contents_->tools[i];
    double score = matches[i].score * (1 + (name_coverage_gain * name_coverage(tool, matches[i].name_words)));
    score *= tool.removes && !parsed.removes ? unasked_removal_share : 1;
    score += named_score * name_rank(query, contents_->names[i], tool.original_name);
    if (score > 0) {
      hits.push_back({i, score, matches[i].is_firm});
    }
  }
  const auto kept = hits.begin() + static_cast<std::ptrdiff_t>(std::min(limit, hits.size()));
  std::partial_sort(hits.begin(), kept, hits.end(), [](const Hit& a, const Hit& b) {
    return std::tie(b.score, a.tool) < std::tie(a.score, b.tool);
  });
  hits.erase(kept, hits.end());
  return hits;
}

std::span<const std::string> Index::names() const {
  return contents_->names;
}

}  // namespace weir::search
