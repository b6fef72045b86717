// The mark that a page leaves where it cut something: `…[+38]` for characters, `…[+412 KB: …]` for a whole
// value.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"
#include "weir/results/room.hpp"

namespace weir::results {

/// Enough for `marker_for_text` and a line break.
constexpr Room marker_room = {.tokens = 10, .bytes = 24, .line_breaks = 1};

/// Stands for the characters of `hidden`.
std::string marker_for_text(std::string_view hidden);

/// Stands for an array or object, and tells its size and what it holds.
std::string marker_for_value(json::Value hidden);

/// `value` as compact JSON of roughly `bytes` bytes at most, with a marker wherever it was cut.
std::string clip_value(json::Value value, std::size_t bytes);

/// "412 KB".
std::string size_in_words(std::size_t bytes);

}  // namespace weir::results
