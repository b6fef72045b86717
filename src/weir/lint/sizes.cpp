// What definitions cost.
#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/definition.hpp"
#include "weir/json/as_read.hpp"
#include "weir/lint/known.hpp"
#include "weir/lint/review.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::lint {
namespace {

using catalog::Tool;
/// Tokens, and what takes them.
using Weights = std::vector<std::pair<std::size_t, std::string>>;

std::string heaviest(Weights weights) {
  constexpr std::size_t most_named = 3;
  std::ranges::sort(weights, std::greater());
  std::vector<std::string> named;
  for (const auto& [tokens, name] : weights) {
    if (named.size() < most_named && tokens > 0 && tokens * 5 >= weights.front().first) {
      named.push_back(fmt::format("{} ({})", name, tokens));
    }
  }
  return join(named, ", ");
}

Weights parts_of(const Tool& tool) {
  Weights parts = {{tokens::count(catalog::description_of(tool)), "the description"}};
  for (const json::Value keyword : tool.definition["inputSchema"]) {
    if (keyword.escaped_key() != "properties") {
      parts.emplace_back(tokens::count(json::as_read(keyword)), keyword.key());
      continue;
    }
    for (const json::Value parameter : keyword) {
      parts.emplace_back(tokens::count(json::as_read(parameter)), "parameter " + parameter.key());
    }
  }
  return parts;
}

void check_description(Review& review, const Tool& tool) {
  const std::size_t length = utf8::length(trim(catalog::description_of(tool)));
  if (const std::size_t limit = review.limit(rule::description_length); length > limit) {
    review.report(
        rule::description_length, tool.original_name,
        {.problem = fmt::format("The description has {} characters, over the limit of {}.", length, limit),
         .fix = "Keep what it does, when to use it and any warning; move examples and guides to a "
                "resource.",
         .size = length});
  }
}

}  // namespace

void check_sizes(Review& review) {
  Weights weights = {{tokens::count(review.subject().source.instructions), "the instructions"}};
  std::size_t total = weights.front().first;
  for (const Tool* tool : review.tools()) {
    check_description(review, *tool);
    const std::size_t size = tokens::count(catalog::model_text_of(tool->definition.root()));
    if (const std::size_t limit = review.limit(rule::tool_tokens); size > limit) {
      review.report(
          rule::tool_tokens, tool->original_name,
          {.problem = fmt::format("The definition takes {} tokens, over the limit of {}.", size, limit),
           .fix = fmt::format("Shorten its heaviest parts: {}.", heaviest(parts_of(*tool))),
           .size = size});
    }
    weights.emplace_back(size, tool->original_name);
    total += size;
  }
  if (const std::size_t limit = review.limit(rule::catalog_tokens); total > limit) {
    review.report(
        rule::catalog_tokens, "",
        {.problem = fmt::format("The catalog takes {} tokens, over the limit of {}.", total, limit),
         .fix = fmt::format("Merge families, list rare tools only on request, and shorten the heaviest: {}.",
                            heaviest(std::move(weights))),
         .size = total});
  }
}

}  // namespace weir::lint
