#include "weir/json/escape.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/value.hpp"

namespace weir::json {
namespace {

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

/// Copies up to the next backslash, a word at a time: in JSON inside JSON, runs are too short for memchr.
/// It may write a word beyond the run.
std::size_t copy_run(std::string_view text, char* out) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::size_t size = 0;
  for (std::uint64_t word = 0; size + sizeof word <= text.size(); size += sizeof word) {
    std::memcpy(&word, &text[size], sizeof word);
    std::memcpy(out + size, &word, sizeof word);
    word ^= ones * '\\';
    if (const std::uint64_t zero_bytes = (word - ones) & ~word & (ones << 7U)) {
      return size + (std::countr_zero(zero_bytes) / 8);
    }
  }
  for (; size < text.size() && text[size] != '\\'; ++size) {
    out[size] = text[size];
  }
  return size;
}

/// Calls `emit` with the pieces of the JSON spelling of `text`.
template <class Emit>
void spell(std::string_view text, Emit emit) {
  std::size_t run = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte >= 0x20 && byte != '"' && byte != '\\' && byte != 0xED) {
      continue;
    }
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

/// Branch-free, so that it vectorises. Reads one byte past the block.
bool has_uncommon_escape(const char* block, std::size_t size) {
  unsigned char found = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const char next = block[i + 1];
    found |= static_cast<unsigned char>(block[i] == '\\') & static_cast<unsigned char>(next != '"') &
             static_cast<unsigned char>(next != '\\') & static_cast<unsigned char>(next != 'n');
  }
  return found != 0;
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
  while (true) {
    const std::size_t run = copy_run(escaped, out);
    out += run;
    escaped.remove_prefix(run);
    if (escaped.size() < 2) {
      break;
    }
    if (const char meaning = meaning_of_escape[static_cast<unsigned char>(escaped[1])]) {
      *out++ = meaning;
      escaped.remove_prefix(2);
    } else {
      std::string character;
      utf8::append(character, take_code_point(escaped));
      out = std::ranges::copy(character, out).out;
    }
  }
  text.resize(out - text.data());
  return text;
}

std::size_t find_bad_escape(std::string_view text) {
  constexpr std::size_t block = 128;
  for (auto start = text.find('\\'); start < text.size(); start = text.find('\\', start + block)) {
    if (start + block < text.size() && !has_uncommon_escape(&text[start], block)) {
      continue;
    }
    for (std::size_t at = start; at < std::min(start + block, text.size()); ++at) {
      if (is_bad_escape(text, at)) {
        return at;
      }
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
