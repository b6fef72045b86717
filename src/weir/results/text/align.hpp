// Finds what two sequences do not share. The answer is the shortest when they differ little (Myers);
// otherwise they are split at items that occur once in each, and a stretch that still differs much counts as
// replaced. So the work stays near-linear.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace weir::results::text {

/// The unmarked items of both sequences are equal, in order.
struct Alignment {
  std::vector<bool> removed;
  std::vector<bool> added;
};

Alignment align(std::span<const std::uint64_t> earlier, std::span<const std::uint64_t> later);

}  // namespace weir::results::text
