#include "weir/catalog/lean/sentences.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::catalog {
namespace {

using Marks = std::initializer_list<std::string_view>;

bool ends_with_any(std::string_view text, Marks endings) {
  return !text.empty() && std::ranges::any_of(endings, [text](std::string_view ending) {
    return text.back() == ending.back() && text.ends_with(ending);
  });
}

bool ends_in_stop(std::string_view text) {
  return ends_with_any(text, {".", "!", "?", ";", "。", "！", "？", "；"});
}

/// On one line if it is short. A block ends its paragraph, so that what follows is no part of an example.
std::string inline_code(std::string_view fenced) {
  constexpr std::size_t longest_code = 160;
  const bool is_block = contains(fenced, "\n");
  std::string code;
  for (const std::string_view line : split(is_block ? fenced.substr(fenced.find('\n')) : fenced, '\n')) {
    code += fmt::format("{}{}", code.empty() || trim(line).empty() ? "" : " ", trim(line));
  }
  return (code.size() <= longest_code ? code : "…") + (is_block ? "\n\n" : "");
}

/// How much of the start of `text` has no Markdown marks, and only single spaces between its words.
std::size_t ordinary_length(std::string_view text) {
  std::size_t i = 0;
  while (i < text.size() && text[i] != '`' && text[i] != '*' &&
         (!is_space(text[i]) || (text[i] == ' ' && i > 0 && text[i - 1] != ' '))) {
    ++i;
  }
  return i;
}

/// Of the bold phrase that opens `text`, with its marks; 0 in a glob, a mask or a power, such as `x**2`.
std::size_t bold_length(std::string_view before, std::string_view text) {
  constexpr std::size_t longest = 500;
  const bool opens = text.starts_with("**") && text.size() > 2 && !is_space(text[2]) &&
                     !contains("/*", text.substr(2, 1)) &&
                     (before.empty() || !(is_alnum(before.back()) || ends_with_any(before, {"/", ")"})));
  const std::size_t close = opens ? text.substr(0, longest).find("**", 2) : std::string_view::npos;
  return close == std::string_view::npos || is_space(text[close - 1]) ? 0 : close + 2;
}

/// Without fences and bold marks, and with single spaces.
std::string plain(std::string_view text) {
  constexpr std::string_view fence = "```";
  std::string out;
  out.reserve(text.size());
  while (!text.empty()) {
    std::size_t taken = 1;
    if (const std::size_t ordinary = ordinary_length(text); ordinary > 0) {
      out += text.substr(0, ordinary);
      taken = ordinary;
    } else if (const auto end = text.starts_with(fence) ? text.find(fence, fence.size()) : 0;
               end > 0 && end < text.size()) {
      out += inline_code(text.substr(fence.size(), end - fence.size()));
      taken = end + fence.size();
    } else if (const std::size_t bold = bold_length(out, text); bold > 0) {
      out += plain(text.substr(2, bold - 4));
      taken = bold;
    } else if (!is_space(text.front()) || text.front() == '\n') {
      out += text.front();
    } else if (!out.ends_with(' ')) {
      out += ' ';
    }
    text.remove_prefix(taken);
  }
  return out;
}

struct Line {
  std::string text;
  bool is_item = false;
  bool is_title = false;
};

/// As `<hints>` and `</hints>` are.
bool is_tag(std::string_view text) {
  return text.size() > 2 && text.starts_with('<') && text.ends_with('>') &&
         std::ranges::all_of(text.substr(1, text.size() - 2),
                             [](char c) { return is_alpha(c) || c == '_' || c == '/'; });
}

/// A heading that says nothing of what is under it, perhaps after a picture.
bool is_idle_heading(std::string_view text) {
  constexpr std::size_t longest = 24;
  if (text.size() > longest) {
    return false;
  }
  const std::string_view rest = text.substr(text.find(' ') + 1);
  const bool has_picture = text.starts_with("\xF0\x9F");
  const std::string label = to_lower(has_picture ? rest : text);
  return is_one_of(std::string_view(label).substr(0, label.size() - (label.ends_with(':') ? 1 : 0)),
                   {"purpose", "description", "overview", "summary", "hints"});
}

Line line_from(std::string_view text) {
  if (is_tag(text)) {
    return text[1] == '/' ? Line()
                          : Line{.text = std::string(text.substr(1, text.size() - 2)), .is_title = true};
  }
  const std::string_view mark = text.substr(0, text.find(' '));
  const bool has_rest = mark.size() < text.size();
  const bool is_numbered = mark.size() == 2 && is_digit(mark[0]) && ends_with_any(mark, {".", ")"});
  const bool is_item = has_rest && (is_numbered || is_one_of(mark, {"-", "*", "•"}));
  const bool is_title = has_rest && mark.find_first_not_of('#') == std::string_view::npos;
  return {std::string(is_item || is_title ? text.substr(mark.size() + 1) : text), is_item, is_title};
}

/// As in `name: meaning` or `name (type): meaning`.
bool is_labelled(std::string_view text) {
  const std::string_view start = text.substr(0, text.find(' ') + 2);
  return contains(start, ":") || (contains(start, " (") && contains(text, "):"));
}

/// Whether `next` is the rest of a line that was wrapped by hand.
bool continues(const Line& line, const Line& next) {
  constexpr std::size_t wrapped_length = 60;
  if (line.text.empty() || next.text.empty() || next.is_item || next.is_title || line.is_title ||
      ends_in_colon(line.text) || is_labelled(next.text)) {
    return false;
  }
  if (is_lower(next.text[0])) {
    return !ends_in_stop(line.text) || ends_with_any(line.text, {";", "e.g.", "i.e.", "etc."});
  }
  const std::string first_word = to_lower(std::string_view(next.text).substr(0, next.text.find(' ')));
  return !ends_in_stop(line.text) && line.text.size() > wrapped_length &&
         !is_one_of(first_word, {"if", "when", "use", "do", "the", "this", "for", "must", "returns"});
}

/// As in `Write steps as '1. Fill`, where the list is a sample and its numbers and line breaks are a part of
/// it.
bool quotes_first_item(std::string_view text) {
  constexpr std::size_t longest_item = 200;
  const std::string_view end = text.substr(text.size() - std::min(text.size(), longest_item));
  return contains(end, "'1. ") || contains(end, "\"1. ") || contains(end, "`1. ");
}

std::vector<Line> lines_of(std::string_view text) {
  std::vector<Line> lines;
  const std::string cleaned = plain(text);
  for (const std::string_view piece : split(cleaned, '\n')) {
    Line line = line_from(trim(piece));
    const bool is_second = trim(piece).starts_with("2. ");
    const bool is_rule = line.text.size() > 2 && line.text.find_first_not_of("-=") == std::string::npos;
    if (is_rule && !lines.empty() && !ends_in_stop(lines.back().text) &&
        lines.back().text.size() <= 2 * line.text.size()) {
      lines.back().is_title = true;
    } else if (is_rule || (!line.is_item && is_idle_heading(line.text))) {
      lines.emplace_back();
    } else if (is_second && !lines.empty() && quotes_first_item(lines.back().text)) {
      lines.back().text.append("\n").append(trim(piece));
    } else if (!lines.empty() && continues(lines.back(), line)) {
      lines.back().text += ' ' + line.text;
    } else {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

bool ends_sentence(std::string_view before, std::string_view after) {
  if (ends_with_any(before, {"。", "！", "？"})) {
    return true;
  }
  return ends_with_any(before, {".", "!", "?"}) && after.size() > 1 && after[0] == ' ' &&
         !is_lower(after[1]) &&
         !ends_with_any(before, {"e.g.", "E.g.", "i.e.", "vs.", " eg.", "..", " Ex.", " ex.", "'1.", "\"1.",
                                 "`1.", "\n2."});
}

std::vector<std::string_view> sentences_of(std::string_view line) {
  std::vector<std::string_view> sentences;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t end = 0; end < line.size();) {
    const bool is_ordinary = is_alnum(line[end]) || line[end] == ' ';
    end += is_ordinary ? 1 : quotation_length(line, end);
    if (end < line.size() && (is_ordinary || utf8::is_continuation(line[end]))) {
      continue;
    }
    const std::string_view sentence = line.substr(start, end - start);
    if (ends_with_any(sentence, {"(", "[", "{", "（"})) {
      ++depth;
    } else if (ends_with_any(sentence, {")", "]", "}", "）"})) {
      depth = std::max(depth - 1, 0);
    }
    if (end == line.size() || (depth == 0 && ends_sentence(sentence, line.substr(end)))) {
      sentences.push_back(trim(sentence));
      start = end;
    }
  }
  return sentences;
}

}  // namespace

bool ends_in_colon(std::string_view text) {
  return ends_with_any(text, {":", "："});
}

std::size_t quotation_length(std::string_view line, std::size_t start) {
  constexpr std::size_t longest = 300;
  const std::string_view rest = line.substr(start, longest);
  const bool is_quote = rest.front() == '\'' || rest.front() == '"' || rest.front() == '`';
  if (!is_quote || (start > 0 && is_alnum(line[start - 1]))) {
    return 1;
  }
  const auto end = rest.find(rest.front(), 1);
  return end == std::string_view::npos || (end + 1 < rest.size() && is_alnum(rest[end + 1])) ? 1 : end + 1;
}

std::vector<Sentence> split_sentences(std::string_view text) {
  std::vector<Sentence> sentences;
  std::optional<std::size_t> heading;
  bool is_in_list = false;
  for (const Line& line : lines_of(text)) {
    const bool has_content = heading && *heading + 1 < sentences.size();
    const bool introduces =
        !line.text.empty() && !line.is_item && (line.is_title || ends_in_colon(line.text));
    if (introduces || (has_content && !line.is_item && (line.text.empty() || is_in_list))) {
      heading.reset();
    }
    is_in_list = line.is_item;
    const bool is_first_line = sentences.empty();
    std::optional<std::size_t> leader;
    for (const std::string_view sentence : sentences_of(trim(line.text))) {
      sentences.push_back({.text = std::string(sentence), .heading = heading, .leader = leader});
      if (!leader && (line.is_item || !is_first_line || is_labelled(sentence))) {
        leader = sentences.size() - 1;
      }
    }
    if (introduces) {
      heading = sentences.size() - 1;
      sentences.back().text += ends_in_colon(line.text) ? "" : ":";
      sentences.back().is_heading = true;
    }
  }
  return sentences;
}

std::string join_sentences(std::span<const std::string> sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    if (!text.empty() && !sentence.empty() && !ends_with_any(text, {"。", "！", "？", "；", "："})) {
      text += ends_in_stop(text) || ends_in_colon(text) ? " " : "; ";
    }
    text += sentence;
  }
  for (const std::string_view stop : {".", "。"}) {
    if (text.ends_with(stop) && !text.ends_with("..") && !text.ends_with(" .")) {
      text.resize(text.size() - stop.size());
    }
  }
  return text;
}

}  // namespace weir::catalog
