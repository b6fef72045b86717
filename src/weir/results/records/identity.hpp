// Settling which candidates identify and name a record, which only shows when they are seen together.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "weir/results/records/candidates.hpp"

namespace weir::results::records {

/// Changes roles and scores.
void settle_identity(std::vector<Candidate>& candidates, const Shape& shape,
                     std::span<const std::string> parameter_names);

}  // namespace weir::results::records
