// Which tools `merged` mode joins. A family never mixes risk classes.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "weir/catalog/options.hpp"
#include "weir/catalog/tool.hpp"

namespace weir::catalog {

struct Group {
  /// Without any prefix, and perhaps taken.
  std::string name;
  /// The user's; empty for a family that weir found.
  std::string description;
  /// Two or more.
  std::vector<const Tool*> members;
};

/// False for a tool that must stay under its own name, such as an app's or a pinned one.
bool may_merge(const Tool& tool);

/// By its annotations, or else by its name. That is a guess, and must never allow a call.
bool seems_to_read(const Tool& tool);

/// Whether a parameter chooses what the tool does. It is a family already, and two levels of choice cost
/// accuracy.
bool is_dispatcher(const Tool& tool);

/// The user's family, as one group for each risk class among its members.
std::vector<Group> group_as_written(const Family& family, std::span<const Tool* const> tools);

/// The bytes of one definition for these tools; nothing if hosts would not take it whole.
using Measure = std::function<std::optional<std::size_t>(std::span<const Tool* const>)>;

/// Small families among one server's tools, by their names and parameters.
std::vector<Group> find_groups(std::span<const Tool* const> tools, const Measure& measure);

}  // namespace weir::catalog
