#include "weir/results/sql/version.hpp"

#include <algorithm>
#include <cstddef>
#include <tuple>

#include "weir/base/text.hpp"

namespace weir::results::sql {
namespace {

/// In the order in which they sort.
enum class Part { pre_release, end, number, other };

/// Takes a run of digits, or one byte. Of two numbers the longer is the larger.
std::tuple<Part, std::size_t, std::string_view> take_part(std::string_view& text) {
  if (text.empty()) {
    return {Part::end, 0, {}};
  }
  const std::size_t digits = std::ranges::find_if_not(text, is_digit) - text.begin();
  std::string_view part = text.substr(0, std::max<std::size_t>(digits, 1));
  text.remove_prefix(part.size());
  if (digits == 0) {
    return {part == "-" && !text.empty() && !is_digit(text.front()) ? Part::pre_release : Part::other, 0,
            part};
  }
  part.remove_prefix(std::min(part.find_first_not_of('0'), digits));
  return {Part::number, part.size(), part};
}

std::string_view without_v(std::string_view text) {
  return text.substr(text.size() > 1 && to_lower(text[0]) == 'v' && is_digit(text[1]) ? 1 : 0);
}

}  // namespace

bool is_version(std::string_view text) {
  std::string_view rest = without_v(text);
  for (int dots = rest.size() < text.size() ? 1 : 2; std::get<Part>(take_part(rest)) == Part::number;
       --dots) {
    if (dots == 0 || !rest.starts_with('.')) {
      return dots == 0;
    }
    rest.remove_prefix(1);
  }
  return false;
}

int compare_by_version(std::string_view a, std::string_view b) {
  for (std::string_view ours = without_v(a), theirs = without_v(b); !ours.empty() || !theirs.empty();) {
    const auto first = take_part(ours);
    const auto second = take_part(theirs);
    if (first != second) {
      return first < second ? -1 : 1;
    }
  }
  return a.compare(b);
}

}  // namespace weir::results::sql
