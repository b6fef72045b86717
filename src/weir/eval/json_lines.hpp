// Files of one JSON object a line, as people and models write them.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"

namespace weir::eval {

using LineReader = std::function<Result<>(const json::Document& object, std::size_t line)>;

/// Reads each object, whose keys must be among `keys`. Blank lines and Markdown fences are skipped.
/// An error, whether its own or that of `read`, begins with `file` and the line.
Result<> read_json_lines(std::string_view file, std::string_view text, std::span<const std::string> keys,
                         const LineReader& read);

}  // namespace weir::eval
