#include "weir/base/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace weir {

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = to_lower(c);
  }
  return lower;
}

bool equals_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) {
      joined += separator;
    }
    joined += part;
  }
  return joined;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) { return is_alnum(c) || contains("_-./:@%+,", {&c, 1}); };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  std::string word = "'";
  for (const char c : text) {
    word += c == '\'' ? R"('\'')" : std::string(1, c);
  }
  return word + "'";
}

std::vector<std::string> identifier_words(std::string_view identifier) {
  std::vector<std::string> words;
  bool in_word = false;
  for (std::size_t i = 0; i < identifier.size(); ++i) {
    const char c = identifier[i];
    if (!is_alnum(c) && static_cast<unsigned char>(c) < 0x80) {
      in_word = false;
      continue;
    }
    const std::string_view rest = identifier.substr(i + 1);
    const bool before_plural =
        rest.starts_with('s') && (rest.size() == 1 || !is_lower(rest[1]));  // As in URLs.
    const bool before_lower = !rest.empty() && is_lower(rest.front()) && !before_plural;
    if (!in_word || (is_upper(c) && (!is_upper(identifier[i - 1]) || before_lower))) {
      words.emplace_back();
    }
    words.back() += to_lower(c);
    in_word = true;
  }
  return words;
}

bool matches_glob(std::string_view pattern, std::string_view text) {
  if (!contains(pattern, "*")) {
    return pattern == text;
  }
  const auto pieces = split(pattern, '*');
  if (!text.starts_with(pieces.front())) {
    return false;
  }
  text.remove_prefix(pieces.front().size());
  for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
    const auto found = text.find(piece);
    if (found == std::string_view::npos) {
      return false;
    }
    text.remove_prefix(found + piece.size());
  }
  return text.ends_with(pieces.back());
}

bool matches_any_glob(std::span<const std::string> patterns, std::string_view text) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& pattern) { return matches_glob(pattern, text); });
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  auto previous = row;
  auto before_previous = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(before_previous, previous);
    std::swap(previous, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_previous[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::vector<std::string> nearest(std::string_view wrong, std::span<const std::string> candidates,
                                 std::size_t limit) {
  // The distance is quadratic, and no real name is longer.
  constexpr std::size_t compared_bytes = 128;
  const std::string sought = to_lower(wrong.substr(0, compared_bytes));
  std::vector<std::pair<double, std::size_t>> ranked;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::string candidate = to_lower(std::string_view(candidates[i]).substr(0, compared_bytes));
    const auto longer = std::max({sought.size(), candidate.size(), std::size_t{1}});
    double difference = static_cast<double>(edit_distance(sought, candidate)) / static_cast<double>(longer);
    if (std::min(sought.size(), candidate.size()) > 1 &&
        (contains(candidate, sought) || contains(sought, candidate))) {
      difference /= 2;
    }
    if (difference <= 0.6) {
      ranked.emplace_back(difference, i);
    }
  }
  std::ranges::sort(ranked);
  std::vector<std::string> best;
  for (const auto& [difference, index] : std::span(ranked).first(std::min(limit, ranked.size()))) {
    best.push_back(candidates[index]);
  }
  return best;
}

}  // namespace weir
