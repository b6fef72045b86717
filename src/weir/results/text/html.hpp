// The outline of an HTML page. Tags are scanned, not parsed into a tree: HTML's tree construction is
// quadratic in the depth of nesting and takes many times the page's size.
#pragma once

#include <string_view>

#include "weir/results/text/outline.hpp"

namespace weir::results::text {

/// The title, the headings, and landmarks such as `<main>` and `<form>`.
Outline html_outline(std::string_view text);

}  // namespace weir::results::text
