// The view that suits a result or a part of it, when the query does not say: a table, an outline, a digest or
// exact slices.
#pragma once

#include "weir/results/page/listing.hpp"
#include "weir/results/read/scope.hpp"

namespace weir::results {

Answer answer_overview(const Scope& scope);

/// The subject's text, with nothing omitted.
Answer answer_exactly(const Scope& scope);

}  // namespace weir::results
