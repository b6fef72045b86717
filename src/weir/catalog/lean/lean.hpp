// Lean definitions. Safe from many threads; a server's descriptions are read when first needed.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "weir/catalog/definition.hpp"
#include "weir/catalog/inventory.hpp"
#include "weir/catalog/lean/description.hpp"

namespace weir::catalog {

class Lean {
public:
  explicit Lean(const Inventory& inventory) : servers_(inventory.servers()), read_(servers_.size()) {}

  /// It can be understood by itself.
  Definition definition(const Tool& tool) const;
  /// The sentences of its description.
  std::vector<std::string> sentences(const Tool& tool) const;

private:
  struct Read {
    std::once_flag once;
    std::optional<Descriptions> descriptions;
  };
  std::span<const Server> servers_;
  mutable std::vector<Read> read_;
};

/// A server's tools often repeat a parameter word for word. In a list, it is described where it first
/// appears, and later only its constraints are.
class Repeats {
public:
  void remove_from(Definition& lean);

private:
  std::unordered_set<std::string> seen_;
};

}  // namespace weir::catalog
