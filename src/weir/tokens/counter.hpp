// Exact o200k_base token counts. Special tokens count as ordinary text. Safe from any thread.
// A piece of text that holds invalid UTF-8 or a lone surrogate counts one token a byte, the most it can take.
#pragma once

#include <cstddef>
#include <string_view>

namespace weir::tokens {

std::size_t count(std::string_view text);

/// Whether `count(text) <= limit`. Its work follows the limit, not the text.
bool fits(std::string_view text, std::size_t limit);

/// A prefix of at most `limit` tokens that ends between characters, and is nearly the longest such.
/// Its work follows the limit, not the text.
std::string_view prefix(std::string_view text, std::size_t limit);

}  // namespace weir::tokens
