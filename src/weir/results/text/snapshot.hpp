// Accessibility snapshots of web pages: one element a line, nested by indentation, in either common spelling.
//
//   - button "Save" [ref=e12]
//   uid=3_12 button "Save"
#pragma once

#include <string>
#include <string_view>

#include "weir/results/text/outline.hpp"

namespace weir::results::text {

struct Element {
  /// Empty if the line is no element.
  std::string_view role;
  /// The line from the role on.
  std::string_view words;
};

Element element_of(std::string_view line);

/// The part of the line by which a tool addresses its element, such as `[ref=e12]`; empty if it has none.
std::string_view ref_of(std::string_view line);

/// Dialogs, landmarks, headings and controls, with their refs.
Outline snapshot_outline(std::string_view text);

}  // namespace weir::results::text
