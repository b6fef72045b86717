#include "weir/catalog/lean/filler.hpp"

#include <algorithm>
#include <span>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/sentences.hpp"

namespace weir::catalog {
namespace {

struct Shortening {
  std::string_view wordy;
  std::string_view plain;
};

/// Of those that begin alike, the longer stands first.
constexpr Shortening openings[] = {{"Use this tool when you need to ", "Use to "},
                                   {"Use this when you need to ", "Use to "},
                                   {"Use it when you need to ", "Use to "},
                                   {"Use this tool to ", ""},
                                   {"Use this to ", ""},
                                   {"Use this tool ", "Use "},
                                   {"This tool allows you to ", ""},
                                   {"This tool is used to ", ""},
                                   {"This tool ", ""},
                                   {"This parameter ", ""},
                                   {"This can be ", "Can be "},
                                   {"Allows you to ", ""},
                                   {"Tools for ", ""},
                                   {"Tool for ", ""},
                                   {"Tool to ", ""},
                                   {"Retrieve a list of ", "List "},
                                   {"Retrieves a list of ", "List "},
                                   {"Retrieve list of ", "List "},
                                   {"Get a list of ", "List "},
                                   {"Gets a list of ", "List "},
                                   {"Get list of ", "List "},
                                   {"The following values are supported:", "Values:"},
                                   {"The default is ", "Default "},
                                   {"Default is ", "Default "},
                                   {"Defaults to ", "Default "},
                                   {"If not provided, ", "If omitted, "},
                                   {"If not specified, ", "If omitted, "},
                                   {"Maximum number of ", "Max "},
                                   {"In order to ", "To "},
                                   {"Please ", ""},
                                   {"The ", ""},
                                   {"该接口用于", ""},
                                   {"本工具用于", ""},
                                   {"该工具用于", ""},
                                   {"调用该接口", ""},
                                   {"可选的", ""}};

constexpr Shortening phrases[] = {{"the ", ""},
                                  {"an ", ""},
                                  {"a specific ", ""},
                                  {"a specified ", ""},
                                  {"a given ", ""},
                                  {"a ", ""},
                                  {"in order to ", "to "},
                                  {"maximum number of ", "max "},
                                  {"it defaults to ", "default "},
                                  {"defaults to ", "default "},
                                  {"optional - ", ""},
                                  {"please ", ""},
                                  {"if not provided, ", "if omitted, "},
                                  {"if not specified, ", "if omitted, "},
                                  {"e.g., ", "e.g. "},
                                  {"such as, ", "e.g. "},
                                  {"for example, ", "e.g. "}};

const Shortening* shortening_of(std::string_view text, std::span<const Shortening> known) {
  const auto found = std::ranges::find_if(known, [text](const Shortening& one) {
    return text.size() > one.wordy.size() && text.front() == one.wordy.front() && text.starts_with(one.wordy);
  });
  return found == known.end() ? nullptr : &*found;
}

/// As in `sum of a and b`, where it is no article.
bool opens_with_variable(std::string_view text) {
  const std::string_view next = text.substr(2, text.find(' ', 2) - 2);
  return text.starts_with("a ") && (next.size() < 2 || is_one_of(next, {"and", "or", "is", "to", "by", "from",
                                                                        "in", "with", "must", "plus"}));
}

/// Chinese manuals end a clause with the title of a page: `，详情参考[字段指南]`.
std::string without_pointers(std::string sentence) {
  constexpr std::size_t longest_lead = 24;
  for (const std::string_view verb : {"参考[", "参考文档[", "参见[", "详见["}) {
    for (auto at = sentence.find(verb); at != std::string::npos; at = sentence.find(verb, at + 1)) {
      const std::size_t from = at - std::min(at, longest_lead);
      const std::string_view lead = std::string_view(sentence).substr(from, at - from);
      const auto comma = lead.rfind("，");
      const auto start = comma == std::string_view::npos ? lead.rfind("。") : comma;
      const auto end = sentence.find(']', at);
      if (start != std::string_view::npos && end != std::string::npos &&
          sentence.compare(end, 2, "](") != 0 && !states_constraint(lead.substr(start))) {
        at = from + start;
        sentence.erase(at, end + 1 - at);
      }
    }
  }
  for (auto at = sentence.find("[了解"); at != std::string::npos; at = sentence.find("[了解", at + 1)) {
    if (const auto end = sentence.find(']', at);
        end != std::string::npos && sentence.compare(end, 2, "](") != 0) {
      sentence.erase(at, end + 1 - at);
    }
  }
  return sentence;
}

/// Chinese needs no space after a Latin word, and each costs a token.
bool is_needless_space(std::string_view sentence, std::size_t at) {
  return sentence[at] == ' ' && at > 0 && at + 1 < sentence.size() &&
         static_cast<unsigned char>(sentence[at + 1]) >= 0xe4 &&
         static_cast<unsigned char>(sentence[at + 1]) <= 0xe9 && is_alnum(sentence[at - 1]);
}

}  // namespace

std::string without_filler(std::string_view sentence) {
  std::string kept;
  kept.reserve(sentence.size());
  const Shortening* opening = shortening_of(sentence, openings);
  if (opening != nullptr) {
    kept = opening->plain;
    sentence = trim(sentence.substr(opening->wordy.size()));
    kept += kept.ends_with(':') ? " " : "";
  }
  // The schema shows as much.
  for (const std::string_view ending :
       {" with filtering options", " with optional filters", " with pagination"}) {
    if (sentence.ends_with(ending)) {
      sentence.remove_suffix(ending.size());
    }
  }
  // What follows a link would become a part of it.
  const bool has_link = contains(sentence, "://");
  int braces = 0;
  for (std::size_t at = 0; at < sentence.size();) {
    const std::string_view rest = sentence.substr(at);
    const bool starts_word = at == 0 || sentence[at - 1] == ' ' || sentence[at - 1] == '(';
    const Shortening* phrase = starts_word && braces == 0 ? shortening_of(rest, phrases) : nullptr;
    if (phrase != nullptr && !opens_with_variable(rest)) {
      kept += phrase->plain;
      at += phrase->wordy.size();
    } else if (is_alnum(rest.front())) {
      const auto* end = std::ranges::find_if_not(rest, [](char c) { return is_alnum(c); });
      kept.append(rest.begin(), end);
      at += end - rest.begin();
    } else {
      braces += static_cast<int>(rest.front() == '{') - static_cast<int>(rest.front() == '}');
      const std::size_t length = quotation_length(sentence, at);
      kept += !has_link && is_needless_space(sentence, at) ? "" : rest.substr(0, length);
      at += length;
    }
  }
  // A name such as `pageSize` keeps its case.
  const std::string_view first = std::string_view(kept).substr(0, kept.find(' '));
  if (opening != nullptr && !first.empty() && std::ranges::all_of(first, is_lower)) {
    kept.front() = static_cast<char>(kept.front() - 'a' + 'A');
  }
  constexpr std::size_t longest_searched = 4096;
  return kept.size() <= longest_searched && contains(kept, "[") ? without_pointers(std::move(kept)) : kept;
}

std::string without_elaboration(std::string_view sentence) {
  constexpr std::size_t shortest = 20;
  std::size_t end = sentence.size();
  for (const std::string_view lead :
       {", such as", ", for example", ", which ", ", helpful ", ", useful ", ", allowing ", ", optimized ",
        ", ideal ", ", and returns ", " and returns ", "，适合", "，适用于"}) {
    end = std::min(end, sentence.find(lead, shortest));
  }
  const std::string_view head = sentence.substr(0, end);
  const bool is_whole = std::ranges::count(head, '(') == std::ranges::count(head, ')');
  if (end == sentence.size() || !is_whole || states_hard_rule(sentence.substr(end))) {
    return std::string(sentence);
  }
  return std::string(head) + (sentence.substr(end).starts_with("，") ? "。" : ".");
}

}  // namespace weir::catalog
