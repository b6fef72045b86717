#include "weir/results/text/display.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <re2/re2.h>

#include "weir/base/utf8.hpp"
#include "weir/results/records/clip.hpp"

namespace weir::results::text {
namespace {

constexpr char escape = '\x1b';
/// Leaving out less than this saves nothing over the marker.
constexpr std::size_t least_cut = 16;

/// The length of the ECMA-48 escape sequence that starts `text`.
std::size_t sequence_length(std::string_view text) {
  const auto through_final = [&](std::size_t from, char lowest_final) {
    const auto* const end =
        std::find_if(text.begin() + from, text.end(), [&](char c) { return c < ' ' || c >= lowest_final; });
    const bool is_final = end != text.end() && *end >= lowest_final && *end <= '~';
    return static_cast<std::size_t>(end - text.begin()) + (is_final ? 1 : 0);
  };
  if (text.starts_with("\x1b[")) {
    return through_final(2, '@');
  }
  if (text.starts_with("\x1b]") || text.starts_with("\x1b_")) {
    const std::size_t end = text.find_first_of("\a\x1b", 2);
    return end == std::string_view::npos ? 2 : end + (text[end] == '\a' ? 1 : 0);
  }
  return through_final(1, '0');
}

std::string without_sequences(std::string_view line) {
  std::string shown;
  shown.reserve(line.size());
  for (std::size_t at = line.find(escape); at != std::string_view::npos; at = line.find(escape)) {
    shown += line.substr(0, at);
    line.remove_prefix(at + sequence_length(line.substr(at)));
  }
  return shown += line;
}

}  // namespace

std::string as_displayed(std::string_view line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  std::string shown = without_sequences(line);
  shown.erase(shown.find_last_not_of(" \t\r") + 1);
  if (shown.find('\r') != std::string::npos) {
    shown.erase(0, shown.rfind('\r') + 1);
  }
  return shown;
}

std::string start_as_displayed(std::string_view line) {
  return as_displayed(utf8::prefix(line, 1000));
}

std::string_view timestamp_of(std::string_view line) {
  static const RE2 timestamp(
      R"((?:\[(?:task|job|build|worker)\w* |\[)?(?:\d{4}[-/.]\d\d[-/.]\d\d[T _-]|\d\d[-/.](?:\d\d|[A-Z][a-z]{2})[-/.]\d{4}[ :]|\d\d-\d\d |)"
      R"((?:[A-Z][a-z]{2} )?[A-Z][a-z]{2} [ \d]?\d )?\d\d:\d\d:\d\d(?:[.,]\d+)?)"
      R"((?:Z| ?[+-]\d\d:?\d\d| UTC| [AP]M)?(?: \d{4}\]|\]:?|:?[ \t]|$) ?|\[ *\d+\.\d{6}\] )");
  re2::StringPiece match;
  const bool found = timestamp.Match(line, 0, line.size(), RE2::ANCHOR_START, &match, 1);
  const std::string_view stamp = line.substr(0, found ? match.size() : 0);
  // A second space is the line's own indentation.
  return stamp.ends_with("  ") ? stamp.substr(0, stamp.size() - 1) : stamp;
}

std::string_view without_timestamps(std::string_view line) {
  const std::size_t outer = timestamp_of(line).size();
  return outer == 0 ? line : line.substr(outer + timestamp_of(line.substr(outer)).size());
}

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

std::string clip(std::string_view line, std::size_t bytes) {
  if (line.size() <= bytes + least_cut) {
    return std::string(line);
  }
  const std::string_view kept = utf8::prefix(line, bytes);
  return std::string(kept) + records::marker_for_count(utf8::length(line.substr(kept.size())));
}

std::string window(std::string_view line, std::size_t offset, std::size_t bytes) {
  if (line.size() <= bytes + least_cut || offset <= bytes / 2) {
    return clip(line, bytes);
  }
  const std::string_view before = utf8::prefix(line, std::min(offset - (bytes / 3), line.size() - bytes));
  return fmt::format("[+{}]…{}", utf8::length(before), clip(line.substr(before.size()), bytes));
}

std::size_t first_difference(std::string_view a, std::string_view b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace weir::results::text
