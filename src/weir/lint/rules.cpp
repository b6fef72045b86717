#include "weir/lint/rules.hpp"

#include <algorithm>
#include <array>

namespace weir::lint {
namespace {

constexpr std::array<std::string_view, 4> level_names = {"off", "note", "warning", "error"};

}  // namespace

std::string_view to_string(Level level) {
  return level_names.at(static_cast<std::size_t>(level));
}

std::optional<Level> parse_level(std::string_view name) {
  const auto* found = std::ranges::find(level_names, name);
  return found == level_names.end() ? std::nullopt
                                    : std::optional(static_cast<Level>(found - level_names.begin()));
}

std::span<const Rule> rules() {
  return {};
}

}  // namespace weir::lint
