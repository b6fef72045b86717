// The structure of Markdown and of plain prose.
#pragma once

#include <string_view>

#include "weir/results/text/lines.hpp"
#include "weir/results/text/outline.hpp"

namespace weir::results::text {

/// Follows the blocks in which `#` starts no heading: fenced code, comments and front matter.
class MarkdownBlocks {
public:
  /// To be called on every line, in order.
  bool is_text(const Line& line);

private:
  /// What ends the open block; empty outside one.
  std::string_view closer_;
};

/// `#` headings, underlined ones, and chapters of plain text.
Outline markdown_outline(std::string_view text);

}  // namespace weir::results::text
