// What a query asks of the index: its terms, and the weight of each.
#pragma once

#include <string_view>
#include <vector>

#include "weir/catalog/search/postings.hpp"
#include "weir/catalog/search/spelling.hpp"

namespace weir::search {

/// A match of less weight is no reason by itself to think a tool relevant.
constexpr float least_firm_weight = 0.5F;

struct Alternative {
  Term term;
  float weight;
};

/// Ways to match one word. Only a tool's best counts, so that a word with many senses weighs no more than
/// a word with one.
using Clause = std::vector<Alternative>;

struct Query {
  std::vector<Clause> clauses;
  bool removes = false;
};

Query parse_query(std::string_view text, const Postings& postings, const Speller& speller);

}  // namespace weir::search
