// Cutting and cleaning UTF-8. A lone surrogate, which JSON can carry, is held in its three-byte form (WTF-8).
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace weir::utf8 {

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// The longest prefix of at most `bytes` bytes that ends between characters.
std::string_view prefix(std::string_view text, std::size_t bytes);

/// The number of code points.
std::size_t length(std::string_view text);

void append(std::string& text, char32_t code_point);

/// Character by character, in every script.
std::string lower(std::string_view text);
std::string upper(std::string_view text);

/// `bytes` with U+FFFD for each byte that is not part of a character.
std::string repair(std::string_view bytes);

/// Others' text, safe for one line of a terminal: control characters are spelled out, as in `\x1b`.
std::string printable(std::string_view text);

}  // namespace weir::utf8
