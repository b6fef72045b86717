#include "weir/results/text/html.hpp"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// In lower case; empty unless `tag` opens an element.
std::string name_of(std::string_view tag) {
  const std::string_view start = tag.substr(1, 12);
  const auto* const end = std::ranges::find_if(start, [](char c) { return !is_alnum(c) && c != '-'; });
  return to_lower(std::string_view(start.begin(), end));
}

bool is_heading(std::string_view name) {
  return name.size() == 2 && name[0] == 'h' && name[1] >= '1' && name[1] <= '6';
}

std::optional<unsigned> depth_of(std::string_view name) {
  if (is_heading(name)) {
    return name[1] - '0';
  }
  if (name == "title" || name == "body" || name == "main") {
    return 0;
  }
  constexpr std::array<std::string_view, 5> landmarks = {"nav", "article", "form", "dialog", "footer"};
  if (std::ranges::find(landmarks, name) != landmarks.end()) {
    return 3;
  }
  return name == "table" ? std::optional(deepest_heading) : std::nullopt;
}

std::size_t find_closing_tag(std::string_view text, std::size_t from, std::string_view name) {
  std::size_t at = text.find("</", from);
  while (at != npos && !equals_ignoring_case(text.substr(at + 2, name.size()), name)) {
    at = text.find("</", at + 2);
  }
  return at;
}

std::string title(std::string_view from_tag, unsigned /*depth*/) {
  static const RE2 markup(R"(<[^>]*(>|$))");
  static const RE2 spaces(R"(\s+)");
  static const RE2 permalink(R"( ?(#|¶|&para;|\x{200B})$)");
  const std::string_view start = utf8::prefix(from_tag, 2000);
  const std::string name = name_of(start);
  const bool has_words = is_heading(name) || name == "title";
  std::string words(start.substr(0, has_words ? find_closing_tag(start, 0, name) : start.find('>') + 1));
  if (has_words) {
    RE2::GlobalReplace(&words, markup, "");
  }
  RE2::GlobalReplace(&words, spaces, " ");
  words = trim(words);
  RE2::Replace(&words, permalink, "");
  return has_words ? fmt::format("{} {}", name, words) : words;
}

}  // namespace

Outline html_outline(std::string_view text) {
  Outline outline{.title = title};
  Line line(text);
  for (std::size_t at = text.find('<'); at != npos; at = at == npos ? npos : text.find('<', at + 1)) {
    const std::string name = name_of(text.substr(at));
    if (text.substr(at).starts_with("<!--")) {
      at = text.find("-->", at);
    } else if (name == "script" || name == "style" || name == "textarea" || name == "svg") {
      at = find_closing_tag(text, at, name);
    } else if (const auto depth = depth_of(name)) {
      outline.headings.emplace_back(line.advance_to(at), at, *depth);
    }
  }
  return outline;
}

}  // namespace weir::results::text
