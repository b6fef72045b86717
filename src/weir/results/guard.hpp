// Finds, in a call's arguments, values that a page had clipped: writing one back would lose the rest of it.
#pragma once

#include <optional>
#include <string>

#include "weir/results/call.hpp"
#include "weir/results/library.hpp"

namespace weir::results {

/// Why the call must be refused, with the call that gives the whole value. A marker counts only if one of the
/// caller's recent results could have been shown with it, and no such result holds it as its own text.
std::optional<std::string> find_clipped(Library& library, const Call& call);

}  // namespace weir::results
