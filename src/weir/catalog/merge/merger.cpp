#include "weir/catalog/merge/merger.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/catalog/names.hpp"
#include "weir/catalog/schema/signature.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// In bytes. Past this, a host cuts a tool's description.
constexpr std::size_t longest_description = 2000;

bool is_taken_whole(const Definition& definition) {
  return definition.schema.size() <= largest_described_schema &&
         definition.description.size() <= longest_description;
}

}  // namespace

Merger::Merger(const Inventory& inventory, const Lean& lean, std::vector<std::string> reserved)
    : inventory_(inventory), lean_(lean), reserved_(std::move(reserved)) {
  const Options unprefixed = {.single_server = true, .longest_name = inventory.options().longest_name};
  for (const Family& family : inventory.options().families) {
    std::vector<const Tool*> tools;
    std::ranges::copy_if(inventory.findable(), std::back_inserter(tools),
                         [&](const Tool* tool) { return matches(family.tools, *tool) && is_free(*tool); });
    for (const Group& group : group_as_written(family, tools)) {
      if (is_taken_whole(joint_definition(actions_of(group.members), group.description))) {
        add(group, "", unprefixed);
      } else {
        warnings_.push_back(fmt::format(
            "family {} is not used: some hosts would cut a definition so large. Split it", group.name));
      }
    }
  }
}

void Merger::merge(const Server& server) {
  if (!merged_servers_.insert(&server).second) {
    return;
  }
  std::vector<const Tool*> tools;
  for (const Tool& tool : server.tools) {
    if (!is_dispatcher(tool) && is_free(tool)) {
      tools.push_back(&tool);
    }
  }
  const Measure measure = [this](std::span<const Tool* const> members) {
    const Definition joint = joint_definition(actions_of(members), "");
    return is_taken_whole(joint) ? std::optional(joint.model_text().size()) : std::nullopt;
  };
  for (const Group& group : find_groups(tools, measure)) {
    add(group, server.name, inventory_.options());
  }
}

Definition Merger::alone(const Tool& tool) const {
  return tool.pinned ? lean_.definition(tool) : lean_.terse(tool).definition;
}

const Merged* Merger::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

const Merged* Merger::family_of(const Tool& tool) const {
  const auto found = by_member_.find(&tool);
  return found == by_member_.end() ? nullptr : found->second;
}

const Action& Merger::action_of(const Tool& tool) {
  const auto [entry, is_new] = actions_.try_emplace(&tool);
  if (is_new) {
    const auto& [definition, sentences] = lean_.terse(tool);
    entry->second = {tool.original_name, &tool, sentences, json::Document::of(definition.schema)};
  }
  return entry->second;
}

std::vector<Action> Merger::actions_of(std::span<const Tool* const> tools) {
  const bool spans_servers = tools.front()->server != tools.back()->server;
  std::vector<Action> actions;
  for (const Tool* tool : tools) {
    actions.push_back(action_of(*tool));
    if (spans_servers) {
      actions.back().name = tool->name;
    }
  }
  return actions;
}

/// A flat schema has no room for shared definitions, or for parameters that are not declared.
bool Merger::is_free(const Tool& tool) {
  if (family_of(tool) != nullptr || !schema_of(tool) || !may_merge(tool) ||
      has_parameter(schema_of(tool), inner_action)) {
    return false;
  }
  const json::Value schema = action_of(tool).schema.root();
  return !schema["$defs"] && !schema["additionalProperties"] &&
         schema.raw().size() < largest_described_schema;
}

void Merger::add(const Group& group, std::string_view server, const Options& naming) {
  std::string name = exposed_name(server, group.name, naming);
  for (int number = 2;
       inventory_.is_taken(name) || named(name) != nullptr || std::ranges::count(reserved_, name) > 0;
       ++number) {
    name = exposed_name(server, fmt::format("{}_{}", group.name, number), naming);
  }
  const Merged& family = families_.emplace_back(Merged{name, group.description, actions_of(group.members)});
  by_name_.emplace(family.name, &family);
  for (const Tool* member : group.members) {
    by_member_.emplace(member, &family);
  }
}

}  // namespace weir::catalog
