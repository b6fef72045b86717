// The tokens that a model would be shown of a whole message, for reports.
#pragma once

#include <cstddef>

#include "weir/results/source/blocks.hpp"

namespace weir::stats {

/// More text than this is estimated from evenly spaced samples, so that no message takes long.
constexpr std::size_t most_counted_bytes = std::size_t{2} << 20U;

/// Hosts show a result's text or its structured half, so it counts as the larger.
struct Halves {
  std::size_t larger = 0;
  std::size_t smaller = 0;
};

/// Images and other binary content count as nothing. Each half is exact up to `exact_bytes`.
Halves shown_tokens(const results::Layout& layout, json::Value message,
                    std::size_t exact_bytes = most_counted_bytes);

}  // namespace weir::stats
