#include "weir/catalog/search/select.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/search/analyzer.hpp"

namespace weir::search {
namespace {

constexpr std::size_t max_message_bytes = std::size_t{64} * 1024;
constexpr std::size_t max_steps = 32;
/// A hit that scores less than this share of its step's best is chance.
constexpr double least_share_of_best = 0.3;

bool holds_phrase(std::span<const Token> message, std::span<const Token> phrase) {
  return !std::ranges::search(message, phrase, {}, &Token::stem, &Token::stem).empty();
}

std::vector<std::size_t> tools_by_rule(std::span<const std::string> names, std::string_view message,
                                       std::span<const KeywordRule> rules) {
  Analyzer analyzer;
  const std::vector<Token> tokens = analyzer.tokens(message);
  std::vector<std::string_view> globs;
  for (const KeywordRule& rule : rules) {
    if (std::ranges::any_of(rule.words,
                            [&](const auto& word) { return holds_phrase(tokens, analyzer.tokens(word)); })) {
      globs.insert(globs.end(), rule.tools.begin(), rule.tools.end());
    }
  }
  std::vector<std::size_t> tools;
  for (std::size_t tool = 0; tool < names.size(); ++tool) {
    if (std::ranges::any_of(globs, [&](std::string_view glob) { return matches_glob(glob, names[tool]); })) {
      tools.push_back(tool);
    }
  }
  return tools;
}

/// The whole message, which gives each step its context, then its sentences and clauses.
std::vector<std::string> steps_of(std::string_view message) {
  static const RE2 boundary(
      R"((?i)[.!?;,]\s|\b(?:and|then|afterwards|finally)\b|[。！？；，]|然后|接着|之后|最后|并且?)");
  std::string lines(message);
  RE2::GlobalReplace(&lines, boundary, "\n");
  std::vector<std::string> steps{std::string(message)};
  for (const std::string_view line : split(lines, '\n')) {
    if (steps.size() <= max_steps && !trim(line).empty()) {
      steps.emplace_back(line);
    }
  }
  return steps;
}

/// Every step's best hit comes before any step's second best.
std::vector<std::size_t> tools_by_search(const Index& index, std::string_view message, std::size_t limit) {
  struct Candidate {
    std::size_t rank;
    Hit hit;
  };
  std::vector<Candidate> candidates;
  for (const std::string& step : steps_of(message)) {
    const std::vector<Hit> hits = index.search(step, limit);
    for (std::size_t rank = 0; rank < hits.size(); ++rank) {
      if (hits[rank].is_firm && hits[rank].score >= least_share_of_best * hits[0].score) {
        candidates.push_back({rank, hits[rank]});
      }
    }
  }
  std::ranges::sort(candidates, {},
                    [](const Candidate& c) { return std::tuple(c.rank, -c.hit.score, c.hit.tool); });
  std::vector<std::size_t> tools(candidates.size());
  std::ranges::transform(candidates, tools.begin(), [](const Candidate& c) { return c.hit.tool; });
  return tools;
}

}  // namespace

Selection select_tools(const Index& index, std::string_view message, std::span<const KeywordRule> rules,
                       std::size_t limit) {
  message = utf8::prefix(message, max_message_bytes);
  std::vector<std::size_t> tools = tools_by_rule(index.names(), message, rules);
  const std::size_t by_rule = tools.size();
  for (const std::size_t tool : tools_by_search(index, message, limit)) {
    if (tools.size() - by_rule < limit && std::ranges::find(tools, tool) == tools.end()) {
      tools.push_back(tool);
    }
  }
  if (!tools.empty()) {
    return {.tools = std::move(tools)};
  }
  tools.resize(index.names().size());
  std::iota(tools.begin(), tools.end(), 0);
  return {.tools = std::move(tools), .is_fallback = true};
}

}  // namespace weir::search
