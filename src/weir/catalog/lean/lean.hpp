// Lean definitions, each made when it is first needed and then kept. Safe from many threads.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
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
  const Definition& definition(const Tool& tool) const;
  const Terse& terse(const Tool& tool) const;
  /// Makes every tool's cut, from the last to the first, for a thread that works ahead of a listing.
  void prepare(Cut cut, const std::stop_token& stop) const;
  /// The sentences that most of a server's descriptions repeat.
  std::vector<std::string> refrains(const Server& server) const;

private:
  struct Cuts {
    std::once_flag lean_once;
    Definition lean;
    std::once_flag terse_once;
    Terse terse;
  };
  struct Read {
    std::once_flag once;
    std::span<const Tool> originals;
    /// In the same order, with their docstrings in their schemas.
    std::vector<Tool> tools;
    std::deque<Cuts> cuts;
    std::optional<Descriptions> descriptions;
    ParameterShortener parameters;

    Definition shortened(const Tool& tool, std::span<const std::string> sentences, Cut cut);
    Terse terse(const Tool& tool);
  };
  Read& server_of(const Tool& tool) const;

  std::span<const Server> servers_;
  mutable std::vector<Read> read_;
};

}  // namespace weir::catalog
