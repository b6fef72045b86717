// The tokens of what a model is shown.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "weir/results/source/blocks.hpp"
#include "weir/stats/event.hpp"

namespace weir::stats {

const results::Layout& layout_of(const Body& body);

std::size_t tokens_of(const Body& body);

struct DefinitionTokens {
  std::size_t original = 0;
  std::size_t listed = 0;
};

/// By server; weir's own tools are under the empty name.
std::map<std::string, DefinitionTokens> tokens_of(const Listing& listing);

}  // namespace weir::stats
