// Printing what servers wrote.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::cli {

/// What a model is shown of a CallToolResult. A block that is not text is named in brackets.
std::string shown_text(json::Value result);

/// A terminal gets no control characters; a pipe gets the text as it is. The last line is ended, unless
/// the text `is_exact` and goes to a pipe.
void print_text(std::FILE* stream, std::string_view text, bool is_exact = false);

}  // namespace weir::cli
