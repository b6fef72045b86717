#include "weir/json/escape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>

#include <fmt/core.h>

#include "weir/base/byte_mask.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/value.hpp"

namespace weir::json {
namespace {

using byte_mask::block_size;
using byte_mask::Mask;

constexpr std::string_view short_escapes = "\"\\/bfnrt";
constexpr std::string_view short_meanings = "\"\\/\b\f\n\r\t";

constexpr auto meaning_of_escape = [] {
  std::array<char, 256> table{};
  for (std::size_t i = 0; i < short_escapes.size(); ++i) {
    table[short_escapes[i]] = short_meanings[i];
  }
  return table;
}();

/// The UTF-16 unit of the `\uXXXX` that `text` starts with.
std::optional<char32_t> leading_unit(std::string_view text) {
  unsigned unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u") ||
      std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) {
    return std::nullopt;
  }
  return unit;
}

/// Takes the `\u` escape, or the pair of them, that `text` starts with.
char32_t take_code_point(std::string_view& text) {
  const auto unit = leading_unit(text);
  text.remove_prefix(unit ? 6 : 1);
  if (unit >= 0xD800 && unit < 0xDC00) {
    if (const auto low = leading_unit(text); low >= 0xDC00 && low < 0xE000) {
      text.remove_prefix(6);
      return 0x10000 + ((*unit - 0xD800) << 10U) + (*low - 0xDC00);
    }
  }
  return unit.value_or(U'\\');
}

/// Decodes the escape that `escaped` starts with, which has two bytes at least, and takes it.
char* take_escape(std::string_view& escaped, char* out) {
  if (const char meaning = meaning_of_escape[static_cast<unsigned char>(escaped[1])]) {
    escaped.remove_prefix(2);
    *out = meaning;
    return out + 1;
  }
  std::string character;
  utf8::append(character, take_code_point(escaped));
  return std::ranges::copy(character, out).out;
}

/// The backslashes that are not themselves escaped, in a block that does not start inside an escape.
Mask escape_starts(const char* block) {
  Mask slashes = byte_mask::equal(block, '\\');
  while (const Mask seconds = slashes & (slashes << 1U) & ~(slashes << 2U)) {
    slashes ^= seconds;
  }
  return slashes;
}

/// Decodes and takes a block, or the part of it before a `\u`. It reads and writes a block further: in JSON
/// inside JSON, runs are so short that one fixed copy for each is the quickest.
char* take_block(std::string_view& escaped, char* out) {
  const char* const block = escaped.data();
  std::size_t done = 0;
  for (Mask starts = escape_starts(block); starts != 0; starts &= starts - 1) {
    const std::size_t at = std::countr_zero(starts);
    std::memcpy(out, block + done, block_size / 2);
    if (at - done > block_size / 2) {
      std::memcpy(out, block + done, block_size);
    }
    out += at - done;
    const char meaning = meaning_of_escape[static_cast<unsigned char>(block[at + 1])];
    if (meaning == 0) {
      escaped.remove_prefix(at);
      return take_escape(escaped, out);
    }
    *out++ = meaning;
    done = at + 2;
  }
  const std::size_t end = std::max(done, block_size);
  std::memcpy(out, block + done, block_size);
  escaped.remove_prefix(end);
  return out + (end - done);
}

/// From `at`, the first byte that may need an escape, or the size.
std::size_t find_special(std::string_view text, std::size_t at) {
  const auto is_special = [](auto byte) {
    return ((byte >= 0) & (byte < 0x20)) | (byte == '"') | (byte == '\\') |
           (byte == static_cast<signed char>(0xED));
  };
  for (; at + block_size <= text.size(); at += block_size) {
    if (const Mask found = byte_mask::where(&text[at], is_special)) {
      return at + std::countr_zero(found);
    }
  }
  while (at < text.size() && is_special(static_cast<signed char>(text[at])) == 0) {
    ++at;
  }
  return at;
}

/// Calls `emit` with the pieces of the JSON spelling of `text`.
template <class Emit>
void spell(std::string_view text, Emit emit) {
  std::size_t run = 0;
  for (std::size_t i = find_special(text, 0); i < text.size(); i = find_special(text, i + 1)) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool is_surrogate = byte == 0xED && i + 2 < text.size() && (text[i + 1] & 0xE0) == 0xA0;
    if (byte == 0xED && !is_surrogate) {
      continue;
    }
    emit(text.substr(run, i - run));
    if (is_surrogate) {
      emit(fmt::format("\\u{:04x}", 0xD000 | ((text[i + 1] & 0x3F) << 6) | (text[i + 2] & 0x3F)));
      i += 2;
    } else if (const auto known = short_meanings.find(text[i]); known != std::string_view::npos) {
      const std::array escape = {'\\', short_escapes[known]};
      emit(std::string_view(escape.data(), escape.size()));
    } else {
      emit(fmt::format("\\u{:04x}", byte));
    }
    run = i + 1;
  }
  emit(text.substr(run));
}

/// The backslashes before anything but the commonest letters of an escape. Reads one byte past the block.
Mask uncommon_escapes(const char* block) {
  const auto is_common = [](byte_mask::Bytes next) { return (next == '"') | (next == '\\') | (next == 'n'); };
  return byte_mask::equal(block, '\\') & ~byte_mask::where(block + 1, is_common);
}

bool is_bad_escape(std::string_view text, std::size_t at) {
  if (text[at] != '\\' || leading_unit(text.substr(at)) ||
      (at + 1 < text.size() && meaning_of_escape[static_cast<unsigned char>(text[at + 1])] != 0)) {
    return false;
  }
  // The second backslash of a pair starts nothing. npos wraps to the right count.
  return (at - text.find_last_not_of('\\', at)) % 2 == 1;
}

}  // namespace

std::string unescape(std::string_view escaped) {
  if (!contains(escaped, "\\")) {
    return std::string(escaped);
  }
  std::string text(escaped.size() + padding, '\0');
  char* out = text.data();
  while (escaped.size() > 2 * block_size) {
    out = take_block(escaped, out);
  }
  while (!escaped.empty()) {
    const std::size_t run = std::min(escaped.find('\\'), escaped.size());
    out = std::copy_n(escaped.begin(), run, out);
    escaped.remove_prefix(run);
    if (escaped.size() < 2) {
      break;
    }
    out = take_escape(escaped, out);
  }
  text.resize(out - text.data());
  return text;
}

std::size_t find_bad_escape(std::string_view text) {
  std::size_t start = text.find('\\');
  for (; start < text.size() && text.size() - start > block_size; start += block_size) {
    for (Mask unsure = uncommon_escapes(&text[start]); unsure != 0; unsure &= unsure - 1) {
      if (const std::size_t at = start + std::countr_zero(unsure); is_bad_escape(text, at)) {
        return at;
      }
    }
  }
  for (; start < text.size(); ++start) {
    if (is_bad_escape(text, start)) {
      return start;
    }
  }
  return std::string_view::npos;
}

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  spell(text, [&](std::string_view piece) { out += piece; });
  out += '"';
}

std::string quote(std::string_view text) {
  std::string quoted;
  append_quoted(quoted, text);
  return quoted;
}

std::size_t quoted_size(std::string_view text) {
  std::size_t size = 2;
  spell(text, [&](std::string_view piece) { size += piece.size(); });
  return size;
}

void append_compact(std::string& out, std::string_view text) {
  bool in_string = false;
  std::size_t run = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && is_space(text[i])) {
      out += text.substr(run, i - run);
      run = i + 1;
    }
  }
  out += text.substr(run);
}

bool is_number(std::string_view text) {
  std::size_t at = 0;
  const auto take = [&](char one, char other) {
    const bool found = at < text.size() && (text[at] == one || text[at] == other);
    at += found ? 1 : 0;
    return found;
  };
  const auto take_digits = [&] {
    const std::size_t start = at;
    while (at < text.size() && is_digit(text[at])) {
      ++at;
    }
    return at > start;
  };
  take('-', '-');
  if (!(take('0', '0') || take_digits()) || (take('.', '.') && !take_digits())) {
    return false;
  }
  if (take('e', 'E')) {
    take('+', '-');
    return take_digits() && at == text.size();
  }
  return at == text.size();
}

}  // namespace weir::json
