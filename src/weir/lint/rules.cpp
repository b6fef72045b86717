#include "weir/lint/rules.hpp"

#include <algorithm>
#include <array>

#include "weir/lint/known.hpp"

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
  using namespace rule;
  static constexpr std::array all = {
      catalog_tokens, tool_tokens,         description_length, page_size,        unreachable_page,
      unbounded_list, field_choice,        similar_tools,      mergeable_family, invalid_name,
      invalid_schema, missing_annotations, oversize_result,    silent_truncation};
  return all;
}

}  // namespace weir::lint
