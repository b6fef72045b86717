// Answers a query on a result.
#pragma once

#include "weir/base/result.hpp"
#include "weir/results/page/listing.hpp"
#include "weir/results/read/scope.hpp"

namespace weir::results {

/// The error is for the model: it says what to ask instead.
Result<Answer> answer_query(const Source& source, const Query& query, const FindResult& find);

}  // namespace weir::results
