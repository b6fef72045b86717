// The first view of a log: the lines that explain its failure, then its tail.
#pragma once

#include <optional>
#include <string_view>

#include "weir/results/text/first_view.hpp"

namespace weir::results::text {

std::optional<FirstView> log_view(std::string_view log, const Room& room);

}  // namespace weir::results::text
