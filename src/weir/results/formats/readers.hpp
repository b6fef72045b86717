// One reader for each form of data. Each gives nothing unless it is confident, and gives up on plain text
// after a bounded look at its start.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/results/formats/data.hpp"

namespace weir::results::formats {

/// One JSON array or object, or a run of them, with any remarks around it.
std::optional<Data> read_json_in_text(std::string_view text);
/// A list or a dict, as `str()` prints it.
std::optional<Data> read_python(std::string_view text);

/// CSV and its relatives.
std::optional<Data> read_delimited(std::string_view text);
/// Markdown's tables, and those that SQL shells draw with the same characters.
std::optional<Data> read_markdown_table(std::string_view text);
std::optional<Data> read_yaml(std::string_view text);

/// Nothing unless `text` is a JSON array or object.
std::optional<Data> parse_data(std::string text, Format format);

}  // namespace weir::results::formats
