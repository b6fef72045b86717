// Findings that a project has accepted, so that a gate fails only on what is new or has grown.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/lint/lint.hpp"

namespace weir::lint {

/// JSON with one finding a line, sorted, so that its changes read well.
std::string write_baseline(std::span<const Finding> findings);

struct Comparison {
  /// New, or larger than they were.
  std::vector<Finding> left;
  std::size_t accepted = 0;
  /// Entries of the baseline that nothing matched.
  std::size_t stale = 0;
};

/// With `one_server`, a baseline of one server applies whatever that was called: a command and its saved
/// catalog are named differently.
Result<Comparison> compare_with_baseline(json::Value baseline, std::span<const Finding> findings,
                                         bool one_server);

}  // namespace weir::lint
