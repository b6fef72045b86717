// Whether a result's two halves, its text and its `structuredContent`, carry the same data.
#pragma once

#include <span>

#include "weir/json/value.hpp"

namespace weir::results {

/// `texts` are the strings of the text blocks. The structured half may spell the data differently, and may
/// wrap it in an object of one member, as in `{"content":"the text"}` or `{"result":[…]}`.
bool mirrors(json::Value structured, std::span<const json::Value> texts);

}  // namespace weir::results
