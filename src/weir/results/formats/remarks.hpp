// The text around data, and whether there is so little of it that the whole still counts as data.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "weir/results/formats/data.hpp"

namespace weir::results::formats {

/// The most text, in bytes, on either side of data.
constexpr std::size_t max_surrounding = 2000;

/// Whether these are mere remarks on `data_bytes` of data, and not a document or a program that contains it.
bool are_remarks(std::string_view before, std::string_view after, std::size_t data_bytes);

/// Adds remarks outside those that `data` already has.
std::optional<Data> surround(std::optional<Data> data, std::string_view before, std::string_view after);

/// Removes the first line from `text` and returns it, without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

}  // namespace weir::results::formats
