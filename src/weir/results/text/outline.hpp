// An outline with line numbers. When not every heading fits, the deepest go first, and the last level shown
// is thinned evenly; `(+N)` after an entry counts the headings left out before the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/text/first_view.hpp"
#include "weir/results/text/lines.hpp"

namespace weir::results::text {

constexpr unsigned deepest_heading = 7;

/// Small, and without its title, since a text may have millions of which a hundred are shown.
struct Heading {
  Heading(const Line& line, std::size_t at, unsigned level)
      : number(static_cast<std::uint32_t>(line.number())),
        offset(static_cast<std::uint32_t>(at)),
        depth(level) {}

  std::uint32_t number;
  std::uint32_t offset;
  std::uint32_t depth;
};

struct Outline {
  std::vector<Heading> headings;
  /// Given the text from a heading's offset on, and its depth.
  std::string (*title)(std::string_view from_heading, unsigned depth);
};

std::optional<FirstView> outline_view(std::string_view text, const Outline& outline, const Room& room);

}  // namespace weir::results::text
