// Filling the room that a view is given.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "weir/results/text/first_view.hpp"

namespace weir::results::text {

bool fits(std::string_view body, const Room& room);

Room share_of(const Room& room, std::size_t percent);

/// The largest n up to `most` whose rendering fits, given that renderings grow with n; 0 if none does.
std::size_t most_that_fit(std::size_t most, const Room& room,
                          const std::function<std::string(std::size_t)>& render);

/// Appends as many of the text's first lines as fit, up to `most_lines` and a third of the room.
void append_beginning(FirstView& view, std::string_view text, std::size_t most_lines, const Room& room);

}  // namespace weir::results::text
