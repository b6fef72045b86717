#include "weir/base/utf8.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8proc.h>

#include "weir/base/byte_mask.hpp"
#include "weir/base/text.hpp"

namespace weir::utf8 {
namespace {

template <class Visit>
void for_each_code_point(std::string_view bytes, Visit visit) {
  while (!bytes.empty()) {
    utf8proc_int32_t code_point = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                       static_cast<utf8proc_ssize_t>(bytes.size()), &code_point);
    visit(size > 0 ? static_cast<char32_t>(code_point) : U'\uFFFD');
    bytes.remove_prefix(size > 0 ? size : 1);
  }
}

bool is_ascii(std::string_view bytes) {
  return byte_mask::count_if(bytes, [](char byte) { return (byte & 0x80) != 0; }) == 0;
}

std::string mapped(std::string_view text, utf8proc_int32_t (*map)(utf8proc_int32_t)) {
  std::string result;
  result.reserve(text.size());
  for_each_code_point(text, [&](char32_t code_point) {
    append(result, static_cast<char32_t>(map(static_cast<utf8proc_int32_t>(code_point))));
  });
  return result;
}

/// Embeddings, overrides and isolates, which can make the rest of a line read backwards.
bool reorders_text(char32_t code_point) {
  return (code_point >= 0x202A && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}

}  // namespace

std::string_view prefix(std::string_view text, std::size_t bytes) {
  if (bytes >= text.size()) {
    return text;
  }
  const std::size_t earliest = bytes - std::min<std::size_t>(bytes, 3);
  while (bytes > earliest && is_continuation(text[bytes])) {
    --bytes;
  }
  return text.substr(0, bytes);
}

std::size_t length(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation);
}

void append(std::string& text, char32_t code_point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code_point), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

std::string lower(std::string_view text) {
  return is_ascii(text) ? to_lower(text) : mapped(text, utf8proc_tolower);
}

std::string upper(std::string_view text) {
  return mapped(text, utf8proc_toupper);
}

std::string repair(std::string_view bytes) {
  if (is_ascii(bytes)) {
    return std::string(bytes);
  }
  std::string repaired;
  repaired.reserve(bytes.size());
  for_each_code_point(bytes, [&](char32_t code_point) { append(repaired, code_point); });
  return repaired;
}

std::string printable(std::string_view text) {
  std::string shown;
  for_each_code_point(text, [&](char32_t code_point) {
    if (utf8proc_category(static_cast<utf8proc_int32_t>(code_point)) == UTF8PROC_CATEGORY_CC) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned>(code_point));
    } else if (reorders_text(code_point)) {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(code_point));
    } else {
      append(shown, code_point);
    }
  });
  return shown;
}

}  // namespace weir::utf8
