// `grep`: matching rows of a list, matching values of a document with their paths, or matching lines.
#pragma once

#include "weir/results/page/listing.hpp"
#include "weir/results/read/scope.hpp"

namespace weir::results {

Result<Answer> answer_grep(const Scope& scope);

}  // namespace weir::results
