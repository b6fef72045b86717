// A reply with a hole for one text.
#pragma once

#include <string>
#include <string_view>

#include "weir/results/room.hpp"

namespace weir::results {

struct Frame {
  /// The reply's JSON on either side of the string.
  std::string head;
  std::string tail;
  /// What the rest of the reply leaves for the text.
  Room room;

  /// A CallToolResult of one text block.
  static Frame of_tool_result(const Budget& budget, bool is_error);

  std::string around(std::string_view text) const;
};

}  // namespace weir::results
