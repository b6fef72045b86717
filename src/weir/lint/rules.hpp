// The rules of `weir lint`, and what a user can change of each. Plain data.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weir::lint {

enum class Level { off, note, warning, error };

std::string_view to_string(Level level);
std::optional<Level> parse_level(std::string_view name);

struct Rule {
  std::string_view id;
  Level level = Level::warning;
  /// Only some rules have one.
  std::optional<std::size_t> limit;
  /// What should hold, as a sentence.
  std::string_view summary;
};

std::span<const Rule> rules();

struct Choice {
  std::optional<Level> level;
  std::optional<std::size_t> limit;
  /// Globs for the tools that the rule passes over.
  std::vector<std::string> ignore;
};

/// By the rule's id.
using Settings = std::map<std::string, Choice, std::less<>>;

}  // namespace weir::lint
