#include "weir/results/page/cursor.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "weir/base/hash.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"

namespace weir::results {
namespace {

constexpr std::size_t id_length = 8;
constexpr std::size_t view_name_length = 8;
constexpr int radix = 36;

std::string encode(std::uint64_t number) {
  std::array<char, 16> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, radix).ptr};
}

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return is_lower(c) || is_digit(c); });
}

}  // namespace

std::string new_result_id() {
  std::string id;
  while (!is_result_id(id)) {
    id = 'r' + random_id(id_length - 1);
  }
  return id;
}

bool is_result_id(std::string_view text) {
  return text.size() == id_length && text.starts_with('r') && is_plain(text) &&
         std::ranges::any_of(text, is_digit);
}

std::string view_name(std::string_view definition) {
  const std::string digits = encode(stable_hash(definition) | (std::uint64_t{1} << 63U));
  return 'q' + digits.substr(digits.size() - (view_name_length - 1));
}

std::optional<Cursor> Cursor::parse(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() != 2 || !is_result_id(parts[0])) {
    return std::nullopt;
  }
  const std::string_view view = parts[1].substr(0, parts[1].starts_with('q') ? view_name_length : 1);
  if (!is_plain(view) || (view != first_view && view != full_view && view.size() != view_name_length)) {
    return std::nullopt;
  }
  Cursor cursor{.result = std::string(parts[0]), .view = std::string(view)};
  const char* const end = text.data() + text.size();
  const char* const rest = std::from_chars(view.data() + view.size(), end, cursor.position.index, radix).ptr;
  if (rest != end) {
    std::from_chars(rest + 1, end, cursor.position.within, radix);
  }
  // Whatever was malformed does not survive the round trip.
  return cursor.text() == text ? std::optional(cursor) : std::nullopt;
}

std::string Cursor::text() const {
  return result + '.' + view + encode(position.index) +
         (position.within > 0 ? '-' + encode(position.within) : "");
}

}  // namespace weir::results
