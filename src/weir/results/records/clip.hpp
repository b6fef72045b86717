// Shortening a value visibly. A string ends in `…[+N]`, N being the characters left out. An array ends with
// the element "…[+N]", and an object with the member "…[+N]":null, N being the elements or members left out.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::results::records {

/// Digits and `]` follow it.
constexpr std::string_view clip_marker = "…[+";

constexpr std::size_t unclipped = std::numeric_limits<std::size_t>::max();

/// `…[+N]`.
std::string marker_for_count(std::size_t left_out);

/// Appends compact JSON of about `width` bytes at most; `null` if absent. Numbers are never clipped, nor are
/// elements that could be identifiers.
void append_clipped(std::string& out, json::Value value, std::size_t width);
/// The same for an array of `values`.
void append_clipped(std::string& out, std::span<const json::Value> values, std::size_t width);

}  // namespace weir::results::records
