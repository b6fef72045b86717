// The tokens that a model would be shown of a whole message, for reports.
#pragma once

#include <cstddef>

#include "weir/results/source/blocks.hpp"

namespace weir::stats {

/// More text than this is estimated from evenly spaced samples, so that no message takes long.
constexpr std::size_t most_counted_bytes = std::size_t{2} << 20U;

/// Images and other binary content count as nothing, and a result that has two halves counts once.
std::size_t shown_tokens(const results::Layout& layout, json::Value message);

}  // namespace weir::stats
