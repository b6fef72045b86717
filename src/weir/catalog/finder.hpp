// The answers that carry definitions: those of `find_tools`, and of entering a phase. One JSON object a line.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "weir/catalog/inventory.hpp"
#include "weir/catalog/lean/lean.hpp"
#include "weir/catalog/listing.hpp"
#include "weir/catalog/own_tools.hpp"

namespace weir::catalog {

class Finder {
public:
  Finder(const Inventory& inventory, const Lean& lean, const OwnTools& own_tools, const Listing& listing)
      : inventory_(inventory), lean_(lean), own_tools_(own_tools), listing_(listing) {}

  /// The best hits, the first of them with their schemas; every tool if there is none.
  std::string search(std::string_view query) const;
  /// The original of a tool or of a family's members, or a server's instructions and tools; else a search.
  std::string look_up(std::string_view name) const;
  std::string phase(std::size_t index) const;

  /// One line, with the tool's whole description and schema.
  std::string original(const Tool& tool) const;

private:
  json::Object heading(const Tool& tool) const;
  std::string with_schema(const Tool& tool, const Definition& definition) const;
  std::string detailed(const Tool& tool) const;
  std::string brief(const Tool& tool) const;
  std::string overview(std::span<const Server> servers) const;

  const Inventory& inventory_;
  const Lean& lean_;
  const OwnTools& own_tools_;
  const Listing& listing_;
};

}  // namespace weir::catalog
