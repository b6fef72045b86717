// Settling which candidates identify and name a record, which only shows when they are seen together.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/records/candidates.hpp"

namespace weir::results::records {

/// Changes roles and scores. `list_path` says what the records are: `Instances` have an `InstanceId`.
void settle_identity(std::vector<Candidate>& candidates, const Shape& shape, std::string_view list_path,
                     std::span<const std::string> parameter_names);

}  // namespace weir::results::records
