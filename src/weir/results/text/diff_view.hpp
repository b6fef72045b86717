// The first view of a unified diff: its files, each with its lines in the diff and its counts.
#pragma once

#include <optional>
#include <string_view>

#include "weir/results/text/first_view.hpp"

namespace weir::results::text {

/// When the files are too many, neighbours are joined by folder.
std::optional<FirstView> diff_view(std::string_view text, const Room& room);

}  // namespace weir::results::text
