// Preselection: the tools that a user's message is likely to need, before any model has seen it.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/search/index.hpp"

namespace weir::search {

/// A message that holds any of `words` needs every tool that matches one of `tools`.
struct KeywordRule {
  /// Words or phrases, in any case and inflection.
  std::vector<std::string> words;
  /// Globs over exposed names.
  std::vector<std::string> tools;
};

struct Selection {
  /// Positions among the index's entries: the rules' tools, then the likeliest of the others.
  std::vector<std::size_t> tools;
  /// Nothing matched, so `tools` holds every tool.
  bool is_fallback = false;
};

constexpr std::size_t default_selection_limit = 12;

/// Each step of a message with several gets its own best tools. `limit` bounds what search adds; what a
/// rule names is always kept.
Selection select_tools(const Index& index, std::string_view message, std::span<const KeywordRule> rules,
                       std::size_t limit = default_selection_limit);

}  // namespace weir::search
