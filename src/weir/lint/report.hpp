// Findings for a terminal, as JSON, and as SARIF 2.1.0.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "weir/lint/baseline.hpp"
#include "weir/lint/places.hpp"

namespace weir::lint {

struct Outcome {
  Comparison findings;
  /// How many were checked.
  std::size_t tools = 0;
  std::size_t samples = 0;
  /// What could not be checked.
  std::vector<std::string> failures;
  /// By server.
  std::map<std::string, Places> places;

  std::optional<Place> place_of(const Finding& finding) const;
};

/// Two lines for each finding, with servers' text made safe for a terminal.
std::string to_text(const Outcome& outcome);
/// One sentence or two.
std::string summary_of(const Outcome& outcome);
std::string to_json(const Outcome& outcome);
std::string to_sarif(const Outcome& outcome, std::string_view version);

}  // namespace weir::lint
