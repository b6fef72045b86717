// Small operations on names and ASCII text.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weir {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_alpha(char c) {
  return is_upper(c) || is_lower(c);
}
constexpr bool is_alnum(char c) {
  return is_alpha(c) || is_digit(c);
}
constexpr bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
constexpr bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  for (const std::string_view choice : choices) {
    if (text == choice) {
      return true;
    }
  }
  return false;
}

std::string to_lower(std::string_view text);
bool equals_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);

/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// `text` as one word of a POSIX shell command, quoted if it needs to be.
std::string shell_word(std::string_view text);

/// The lower-case words of an identifier: `getHTTPStatus_v2` gives get, http, status, v2.
std::vector<std::string> identifier_words(std::string_view identifier);

/// `*` stands for any run of characters; nothing else is special.
bool matches_glob(std::string_view pattern, std::string_view text);
bool matches_any_glob(std::span<const std::string> patterns, std::string_view text);

/// Insertions, deletions, replacements and swaps of neighbours, in bytes.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// Up to `limit` candidates that `wrong` may have meant, likeliest first.
std::vector<std::string> nearest(std::string_view wrong, std::span<const std::string> candidates,
                                 std::size_t limit = 3);

}  // namespace weir
