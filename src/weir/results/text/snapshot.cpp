#include "weir/results/text/snapshot.hpp"

#include <algorithm>
#include <unordered_map>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/text/display.hpp"

namespace weir::results::text {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr unsigned unlisted = deepest_heading + 1;

/// ARIA's common roles, each with its depth in an outline. What blocks or takes input comes before content.
const std::unordered_map<std::string_view, unsigned>& roles() {
  static const auto depths = [] {
    std::unordered_map<std::string_view, unsigned> all;
    const auto add = [&](unsigned depth, std::string_view names) {
      for (const std::string_view name : split(names, ' ')) {
        all.emplace(name, depth);
      }
    };
    add(0, "RootWebArea dialog alertdialog alert main");
    add(2,
        "banner navigation search form contentinfo complementary iframe searchbox textbox combobox heading");
    add(4, "region tablist menu table grid");
    add(deepest_heading, "button checkbox radio switch slider spinbutton tab");
    add(unlisted,
        "generic text link /url /placeholder list listitem paragraph img image code cell row rowgroup "
        "gridcell "
        "columnheader rowheader option group article strong emphasis separator menuitem term definition");
    return all;
  }();
  return depths;
}

unsigned depth_of(const Element& element) {
  if (element.role == "heading") {
    const std::size_t level = element.words.rfind("level=");
    const std::size_t digit = element.words.find_first_of("123456", level);
    return digit == npos ? 2 : static_cast<unsigned>(element.words[digit] - '0');
  }
  const auto found = roles().find(element.role);
  return found == roles().end() ? unlisted : found->second;
}

/// What an element with no name of its own reads as: the text inside it.
std::string inner_text(Line line) {
  static const RE2 words(R"re(^\s*- '?\w+(?: "(.*)"|[^:"]*: "?(.*?)"?$))re");
  const std::size_t indent = indent_of(line.text());
  std::string text;
  while (line.next() && indent_of(line.text()) > indent && line.number() < 8) {
    std::string name;
    std::string value;
    if (RE2::PartialMatch(line.text(), words, &name, &value) && name != "#") {
      text.append(" ").append(name).append(value);
    }
  }
  return std::string(trim(text));
}

std::string title(std::string_view from_element, unsigned /*depth*/) {
  static const RE2 decoration(R"(^- '?| \[cursor=\w+\]| \[level=\d\]| level="\d"|'?:?$)");
  const Line line(utf8::prefix(from_element, 2000));
  const Element element = element_of(line.text());
  std::string words(trim(line.text()));
  const std::string ref(ref_of(words));
  // The ref goes first, where no clipping reaches it.
  const std::size_t at = words.find(ref);
  const std::size_t space = at > 0 && words[at - 1] == ' ' ? 1 : 0;
  words.erase(at - space, ref.size() + space);
  RE2::GlobalReplace(&words, decoration, "");
  words = trim(words);
  if (element.role == "heading") {
    words.replace(0, element.role.size(), fmt::format("h{}", depth_of(element)));
  }
  if ((element.role == "heading" || element.role == "button" || element.role == "alert") &&
      !contains(words, " ")) {
    words += ' ' + inner_text(line);
  }
  return std::string(trim(fmt::format("{} {}", ref, words)));
}

}  // namespace

Element element_of(std::string_view line) {
  line.remove_prefix(indent_of(line));
  const bool has_uid = line.starts_with("uid=");
  if (!has_uid && !line.starts_with("- ")) {
    return {};
  }
  line.remove_prefix(line.find(' ') + 1);
  line.remove_prefix(line.starts_with('\'') ? 1 : 0);
  const auto* const end = std::ranges::find_if(line, [](char c) { return !is_alpha(c) && c != '/'; });
  const std::string_view role(line.begin(), end);
  const std::string_view rest = trim(line.substr(role.size()));
  // `- image: nginx` and `- link to the page` are YAML and Markdown.
  const bool is_bare = rest.empty() || rest == ":" || rest.starts_with('"') || rest.starts_with('[');
  const bool holds_text = rest.starts_with(':') && role != "image" && role != "group";
  const bool is_element =
      has_uid || ((is_bare || holds_text) && roles().contains(role)) || contains(rest, "[ref=");
  return is_element ? Element{role, line} : Element{};
}

std::string_view ref_of(std::string_view line) {
  line.remove_prefix(indent_of(line));
  if (line.starts_with("uid=")) {
    return line.substr(0, line.find(' '));
  }
  const std::size_t begin = line.find("[ref=");
  const std::size_t end = line.find(']', begin);
  return end == npos ? line.substr(0, 0) : line.substr(begin, end + 1 - begin);
}

Outline snapshot_outline(std::string_view text) {
  Outline outline{.title = title};
  for (Line line(text); line; line.next()) {
    if (const unsigned depth = depth_of(element_of(line.text())); depth != unlisted) {
      outline.headings.emplace_back(line, line.offset(), depth);
    }
  }
  return outline;
}

}  // namespace weir::results::text
