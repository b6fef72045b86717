// Chooses the mildest mode that fits the budget, and writes the lists.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "weir/catalog/inventory.hpp"
#include "weir/catalog/lean/lean.hpp"
#include "weir/catalog/merge/merger.hpp"
#include "weir/catalog/own_tools.hpp"

namespace weir::catalog {

struct Listing {
  Mode mode = Mode::full;
  /// One for each phase, and at least one.
  std::vector<std::string> lists;
  std::string instructions;
  /// Some tools are not listed, so the call tools are.
  bool has_call_tools = false;
  /// Null unless the mode is `merged`.
  std::unique_ptr<Merger> merger;
};

Listing make_listing(const Inventory& inventory, const Lean& lean, const OwnTools& own_tools);

}  // namespace weir::catalog
