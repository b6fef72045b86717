// What an Index holds, and how it is built from the tools.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "weir/catalog/search/index.hpp"
#include "weir/catalog/search/postings.hpp"
#include "weir/catalog/search/spelling.hpp"

namespace weir::search {

struct ToolFacts {
  std::string original_name;
  bool removes = false;
  /// Each word's share of the name, by its rarity; in the order of the bits of NameWords.
  std::vector<float> name_shares;
};

struct Contents {
  std::vector<std::string> names;
  std::vector<ToolFacts> tools;
  Postings postings;
  Speller speller;
};

Contents build_contents(std::span<const Entry> entries);

}  // namespace weir::search
