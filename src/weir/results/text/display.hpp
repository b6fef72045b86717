// Making one line fit to show: without what only a terminal understands, and not too long.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace weir::results::text {

/// Without escape sequences, a byte-order mark or trailing space. Of a line that carriage returns redraw,
/// only its last state.
std::string as_displayed(std::string_view line);

/// The same, but looking no further than a line's first thousand bytes or so.
std::string start_as_displayed(std::string_view line);

/// The timestamp that opens a displayed line, with one space after it; empty if there is none.
std::string_view timestamp_of(std::string_view line);
/// A CI system's timestamp may be followed by the program's own: both go.
std::string_view without_timestamps(std::string_view line);

/// The number of spaces and tabs that open the line.
std::size_t indent_of(std::string_view line);

/// About `bytes` of the line, then `…[+N]` for the characters left out.
std::string clip(std::string_view line, std::size_t bytes);
/// About `bytes` round the byte at `offset`, with `[+N]…` before and `…[+N]` after.
std::string window(std::string_view line, std::size_t offset, std::size_t bytes);

/// Where two texts first differ.
std::size_t first_difference(std::string_view a, std::string_view b);

}  // namespace weir::results::text
