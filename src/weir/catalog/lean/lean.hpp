// Lean definitions. Safe from many threads; a server's descriptions are read when first needed.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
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
  /// Those sentences of its description that say more than its name does.
  std::vector<std::string> telling_sentences(const Tool& tool) const;

private:
  const Descriptions& siblings_of(const Tool& tool) const;

  struct Read {
    std::once_flag once;
    std::optional<Descriptions> descriptions;
  };
  std::span<const Server> servers_;
  mutable std::vector<Read> read_;
};

/// A server's tools often repeat a parameter. In a list, it is described where it first appears and wherever
/// its meaning changes; in between, only its constraints are.
class Repeats {
public:
  void remove_from(Definition& lean);

private:
  /// By parameter name.
  std::unordered_map<std::string, std::string> last_said_;
};

}  // namespace weir::catalog
