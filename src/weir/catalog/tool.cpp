#include "weir/catalog/tool.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::catalog {

Risk declared_risk(json::Value definition) {
  const json::Value annotations = definition["annotations"];
  if (annotations["readOnlyHint"].is_true()) {
    return Risk::read;
  }
  return annotations["destructiveHint"].is_false() ? Risk::write : Risk::risky;
}

bool matches(std::string_view glob, const Tool& tool) {
  return matches_glob(glob, tool.original_name) || matches_glob(glob, tool.name) ||
         matches_glob(glob, tool.server + '_' + tool.original_name);
}

bool matches(const Globs& globs, const Tool& tool) {
  return std::ranges::any_of(globs, [&tool](const std::string& glob) { return matches(glob, tool); });
}

std::string description_of(const Tool& tool) {
  return tool.description ? *tool.description : tool.definition["description"].string();
}

json::Value schema_of(const Tool& tool) {
  constexpr std::size_t largest_schema = 1 << 20;
  const json::Value schema = tool.definition["inputSchema"];
  return schema.is_object() && schema.raw().size() <= largest_schema ? schema : json::Value();
}

}  // namespace weir::catalog
