// The outcome of an evaluation, for people and for scripts.
#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "weir/eval/attempt.hpp"

namespace weir::eval {

struct Report {
  std::string text;
  std::string json;
  bool passed = true;
};

/// Both trials are over. It passes unless weir's accuracy is more than `max_drop` points below the raw one.
Report compare(const Trial& raw, const Trial& weir, std::size_t max_drop);

/// Without a model: how often search and preselection offer an acceptable tool for the request as it stands.
Report measure_recall(const Listing& raw, const Listing& weir, const catalog::Catalog& catalog,
                      std::span<const Case> cases);

}  // namespace weir::eval
