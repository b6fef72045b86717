// The families of a catalog, found a server at a time, so that a catalog that cannot fit is given up early.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "weir/catalog/inventory.hpp"
#include "weir/catalog/lean/lean.hpp"
#include "weir/catalog/merge/families.hpp"
#include "weir/catalog/merge/joint.hpp"

namespace weir::catalog {

struct Merged {
  std::string name;
  std::string introduction;
  std::vector<Action> actions;
};

class Merger {
public:
  /// Starts with the user's families. `reserved` are names that no family may take.
  Merger(const Inventory& inventory, const Lean& lean, std::vector<std::string> reserved);

  /// Finds the families among a server's other tools, unless it has already.
  void merge(const Server& server);

  /// What is listed for a tool outside any family.
  Definition alone(const Tool& tool) const;

  const Merged* named(std::string_view name) const;
  const Merged* family_of(const Tool& tool) const;
  std::span<const std::string> warnings() const { return warnings_; }

private:
  const Action& action_of(const Tool& tool);
  std::vector<Action> actions_of(std::span<const Tool* const> tools);
  bool is_free(const Tool& tool);
  void add(const Group& group, std::string_view server, const Options& naming);

  const Inventory& inventory_;
  const Lean& lean_;
  std::vector<std::string> reserved_;
  std::vector<std::string> warnings_;
  std::deque<Merged> families_;
  std::unordered_set<const Server*> merged_servers_;
  std::unordered_map<const Tool*, Action> actions_;
  std::unordered_map<const Tool*, const Merged*> by_member_;
  std::unordered_map<std::string_view, const Merged*> by_name_;
};

}  // namespace weir::catalog
