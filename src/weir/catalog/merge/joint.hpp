// One definition for the tools of a family: a flat schema under an `action` enum, and a line for each action.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/catalog/definition.hpp"
#include "weir/catalog/tool.hpp"
#include "weir/json/value.hpp"

namespace weir::catalog {

struct Action {
  /// Its value of `action`.
  std::string name;
  const Tool* tool = nullptr;
  /// Its terse description and schema.
  std::vector<std::string> sentences;
  json::Document schema;
};

/// The name in a family of a member's own parameter `action`.
constexpr std::string_view inner_action = "sub_action";

/// All of it but the name. `introduction` may be empty.
Definition joint_definition(std::span<const Action> actions, std::string_view introduction);

}  // namespace weir::catalog
