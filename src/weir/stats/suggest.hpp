// Settings that past use speaks for.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "weir/stats/ledger.hpp"

namespace weir::stats {

struct Suggestion {
  /// The NAME in `[tools.NAME]`.
  std::string tool;
  bool pin = false;
  /// The usual columns, then those that models ask for; or empty.
  std::vector<std::string> fields;
  /// A sentence for each of the two.
  std::string why_pin;
  std::string why_fields;
};

std::vector<Suggestion> suggest(const History& history);

/// Tables for weir.toml, with the reasons as comments.
std::string to_toml(std::span<const Suggestion> suggestions);

}  // namespace weir::stats
