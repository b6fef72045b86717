// Lines of a text. They end at `\n` alone and count from 1; a final `\n` starts no further line.
#pragma once

#include <cstddef>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::results::text {

std::size_t count_lines(std::string_view text);

struct Slice {
  /// An exact part of the text, line ends included.
  std::string_view text;
  std::size_t first = 0;
  std::size_t last = 0;
  /// The lines of the whole text.
  std::size_t total = 0;
};

/// `range` is `120-180`, `7`, `120-` (to the end) or `-50` (the last 50). An end past the text is its end.
Result<Slice> select_lines(std::string_view text, std::string_view range);

}  // namespace weir::results::text
