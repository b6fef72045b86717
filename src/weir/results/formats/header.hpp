// Decides whether rows that were split at a delimiter are a table at all, and which row is its header.
// Prose, logs and source code also hold commas.
#pragma once

#include <cstddef>
#include <optional>

#include "weir/results/formats/grid.hpp"

namespace weir::results::formats {

/// Judges by the first rows. `spaced` says that a space follows most delimiters, as it does in a sentence.
std::optional<std::size_t> find_header(const Grid& grid, bool spaced);

/// Whether the rows below `header` keep to its width.
bool keeps_its_width(const Grid& grid, std::size_t header, std::size_t end);

/// The end of the rows, before any footer such as `(42 rows)`.
std::size_t find_end(const Grid& grid, std::size_t header);

}  // namespace weir::results::formats
