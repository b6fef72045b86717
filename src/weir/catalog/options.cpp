#include "weir/catalog/options.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace weir::catalog {
namespace {

constexpr std::array<std::string_view, 5> mode_names = {"auto", "full", "lean", "merged", "search"};
constexpr std::array<std::string_view, 3> risk_names = {"read", "write", "risky"};

template <class Enum>
std::optional<Enum> parse(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

std::string_view to_string(Mode mode) {
  return mode_names.at(static_cast<std::size_t>(mode));
}

std::string_view to_string(Risk risk) {
  return risk_names.at(static_cast<std::size_t>(risk));
}

std::optional<Mode> parse_mode(std::string_view name) {
  return name == "automatic" ? Mode::automatic : parse<Mode>(mode_names, name);
}

std::optional<Risk> parse_risk(std::string_view name) {
  return parse<Risk>(risk_names, name);
}

}  // namespace weir::catalog
