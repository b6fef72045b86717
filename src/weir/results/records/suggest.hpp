// The words of an error about a wrong field or key, short enough for the smallest page.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace weir::results::records {

/// In quotes, and cut if long.
std::string cite(std::string_view name);

/// The first few, and how many more there are.
std::string list_briefly(std::span<const std::string> names);

/// `nearest: a, b`, or, if none is near, `the KIND are: a, b`.
std::string suggest(std::string_view wrong, std::span<const std::string> names, std::string_view kind);

}  // namespace weir::results::records
