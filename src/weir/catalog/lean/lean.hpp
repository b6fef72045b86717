// Lean definitions. Safe from many threads; a server's descriptions are read when first needed.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "weir/catalog/definition.hpp"
#include "weir/catalog/inventory.hpp"
#include "weir/catalog/lean/description.hpp"
#include "weir/catalog/lean/parameter.hpp"

namespace weir::catalog {

struct Terse {
  Definition definition;
  /// Those of its description that say more than its name and its required parameters do.
  std::vector<std::string> telling_sentences;
};

class Lean {
public:
  explicit Lean(const Inventory& inventory) : servers_(inventory.servers()), read_(servers_.size()) {}

  /// It can be understood by itself.
  Definition definition(const Tool& tool) const;
  Terse terse(const Tool& tool) const;
  /// The sentences that most of a server's descriptions repeat.
  std::vector<std::string> refrains(const Server& server) const;

private:
  struct Read {
    std::once_flag once;
    std::optional<Descriptions> descriptions;
    ParameterShortener parameters;
  };
  Read& server_of(const Tool& tool) const;
  Definition shortened(const Tool& tool, std::span<const std::string> sentences, Cut cut) const;

  std::span<const Server> servers_;
  mutable std::vector<Read> read_;
};

}  // namespace weir::catalog
