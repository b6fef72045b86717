// The tools that the catalog adds: their names and their definitions.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "weir/catalog/definition.hpp"
#include "weir/catalog/inventory.hpp"

namespace weir::catalog {

constexpr std::array all_risks = {Risk::read, Risk::write, Risk::risky};

class OwnTools {
public:
  /// Their names take the prefix `weir_` if a server's tool has one of them.
  explicit OwnTools(const Inventory& inventory);

  const std::string& find_name() const { return names_[3]; }
  const std::string& phase_name() const { return names_[4]; }
  const std::string& call_name(Risk risk) const { return names_[static_cast<std::size_t>(risk)]; }
  const std::vector<std::string>& names() const { return names_; }

  /// `find_tools` for a list that has every tool, but not all of their text.
  Definition lookup_definition(Mode mode) const;
  /// `find_tools` with an index of the servers, and then of the names in `unlisted`, in about `room` tokens.
  Definition search_definition(std::span<const Tool* const> unlisted, std::size_t room) const;
  Definition call_definition(Risk risk) const;
  Definition phase_definition() const;

private:
  const Inventory& inventory_;
  std::vector<std::string> names_;
};

}  // namespace weir::catalog
