#include "weir/results/text/markdown.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/text/display.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t longest_plain_title = 120;

std::string_view leading_run(std::string_view line) {
  return line.substr(0, line.empty() ? 0 : line.find_first_not_of(line.front()));
}

/// Each of these gives 0 for a line that is no heading.
unsigned hash_depth(std::string_view line) {
  const std::size_t hashes = line.starts_with('#') ? leading_run(line).size() : 0;
  return hashes <= 6 && hashes < line.size() && is_space(line[hashes]) ? static_cast<unsigned>(hashes) : 0;
}

unsigned underline_depth(std::string_view line) {
  constexpr std::string_view marks = "=-~^";
  const bool is_rule = line.size() >= 3 && leading_run(line) == line;
  return is_rule ? static_cast<unsigned>(marks.find(line.front()) + 1) : 0;
}

unsigned chapter_depth(std::string_view line) {
  static const RE2 chapter(
      R"((Chapter|CHAPTER|Part|PART|Appendix) [\dIVXLA-F]+\b|第[\d一二三四五六七八九十百千零]+[章回节卷篇])");
  static const RE2 section(R"(\d+(\.\d+)+\.? +\p{Lu}[^.]*$|\d+\.  \p{Lu}[^.]*$)");
  if (line.size() > longest_plain_title) {
    return 0;
  }
  if (is_digit(line.front())) {
    const std::string_view number = line.substr(0, line.find(' ') - 1);
    const auto depth = static_cast<unsigned>(std::ranges::count(number, '.')) + 1;
    return section.Match(line, 0, line.size(), RE2::ANCHOR_START, nullptr, 0) ? std::min(depth, 6U) : 0;
  }
  return chapter.Match(line, 0, line.size(), RE2::ANCHOR_START, nullptr, 0) ? 1 : 0;
}

std::string title(std::string_view from_heading, unsigned depth) {
  static const RE2 link(R"(!?\[([^\]]*)\]\([^)]*\))");
  std::string line = as_displayed(first_line(utf8::prefix(from_heading, 1000)));
  RE2::GlobalReplace(&line, link, "\\1");
  const std::string_view words = trim(line);
  return hash_depth(words) > 0 ? std::string(words) : fmt::format("{} {}", std::string(depth, '#'), words);
}

}  // namespace

bool MarkdownBlocks::is_text(const Line& line) {
  const std::string_view words = trim(line.text());
  if (!closer_.empty()) {
    const bool closes = closer_ == "-->" ? contains(words, closer_)
                                         : words.starts_with(closer_) && leading_run(words) == words;
    closer_ = closes ? "" : closer_;
    return false;
  }
  const std::string_view run = leading_run(words);
  // A longer row of tildes underlines a title.
  const bool opens_fence =
      (run.starts_with("```") && !contains(words.substr(run.size()), "`")) || run == "~~~";
  if (opens_fence || (line.number() == 1 && (words == "---" || words == "+++"))) {
    closer_ = run;
  } else if (words.starts_with("<!--") && !contains(words, "-->")) {
    closer_ = "-->";
  }
  return closer_.empty();
}

Outline markdown_outline(std::string_view text) {
  Outline outline{.title = title};
  MarkdownBlocks blocks;
  // The line before, if it opened a paragraph and so may be an underlined title.
  std::optional<Line> opener;
  bool after_break = true;
  for (Line line(text); line; line.next()) {
    const std::string_view words =
        blocks.is_text(line) && indent_of(line.text()) < 4 ? trim(line.text()) : "";
    const unsigned underline = underline_depth(words);
    unsigned depth = hash_depth(words.starts_with("\xEF\xBB\xBF") ? words.substr(3) : words);
    if (depth == 0 && after_break && !words.empty()) {
      depth = chapter_depth(words);
    }
    if (depth > 0) {
      outline.headings.emplace_back(line, line.offset(), depth);
    } else if (underline > 0 && opener) {
      outline.headings.emplace_back(*opener, opener->offset(), underline);
    }
    const bool is_break = words.empty() || depth > 0 || underline > 0;
    const bool opens = after_break && !is_break && words.size() <= longest_plain_title;
    opener = opens ? std::optional(line) : std::nullopt;
    after_break = is_break;
  }
  return outline;
}

}  // namespace weir::results::text
