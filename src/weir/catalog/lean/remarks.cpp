#include "weir/catalog/lean/remarks.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// How prose states a keyword.
std::string_view wording_of(std::string_view key) {
  static constexpr std::pair<std::string_view, std::string_view> wordings[] = {
      {"enum", "one type kind choose can option include 可选值"},
      {"default", "default 默认值"},
      {"minimum", "min between range 取值范围到最小"},
      {"minLength", "min between range"},
      {"minItems", "min between range"},
      {"maximum", "max up 最大值"},
      {"maxLength", "max up char character 最长个字符"},
      {"maxItems", "max up"}};
  const auto* found = std::ranges::find(wordings, key, [](const auto& entry) { return entry.first; });
  return found == std::end(wordings) ? "" : found->second;
}

/// Whether a remark says only what the schema does, as `default: 10`, `optional` or a list of its choices.
bool is_restated(std::string_view remark, const Words& implied) {
  const std::string lower = to_lower(remark);
  return (contains(lower, "default") || contains(lower, "optional") || contains(lower, "默认") ||
          contains(lower, "可选") || std::ranges::count(lower, ',') > 1 ||
          std::ranges::any_of(lower, is_digit)) &&
         Words(remark).is_within(implied);
}

std::string without_restated_brackets(std::string_view sentence, std::string_view opener,
                                      std::string_view closer, const Words& implied) {
  std::string kept;
  for (auto open = sentence.find(opener); open != nowhere; open = sentence.find(opener)) {
    const auto close = sentence.find(closer, open);
    if (close == nowhere) {
      break;
    }
    const std::size_t end = close + closer.size();
    kept += sentence.substr(0, is_restated(sentence.substr(open, close - open), implied) ? open : end);
    sentence.remove_prefix(end);
  }
  return kept.append(sentence);
}

/// Far quicker than `rfind`, which compares at every byte.
std::size_t last_of(std::string_view part, std::string_view text) {
  std::size_t last = nowhere;
  for (auto at = text.find(part); at != nowhere; at = text.find(part, at + 1)) {
    last = at;
  }
  return last;
}

/// `, max 50` is a remark, but `, 50` may end a list.
void drop_restated_endings(std::string& sentence, std::string_view separator, std::string_view stop,
                           const Words& implied) {
  constexpr int most_remarks = 4;
  for (int dropped = 0; dropped < most_remarks; ++dropped) {
    const auto start = last_of(separator, sentence);
    if (start == nowhere) {
      return;
    }
    const std::string_view remark = std::string_view(sentence).substr(start + separator.size());
    const bool is_remark = states_default(remark) || remark.starts_with("optional") ||
                           contains(remark, "max") || contains(remark, "最大") || contains(remark, "范围");
    if (!is_remark || contains(remark, ")") || contains(remark, "）") || !is_restated(remark, implied)) {
      return;
    }
    sentence.replace(start, nowhere, stop);
  }
}

/// The length of the bracketed literal or the number that opens `text`; 0 if there is none.
std::size_t literal_length(std::string_view text) {
  if (text.empty() || !contains("[{", text.substr(0, 1))) {
    return std::min(text.find_first_not_of("0123456789"), text.size());
  }
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += static_cast<int>(contains("[{", text.substr(i, 1))) -
             static_cast<int>(contains("]}", text.substr(i, 1)));
    if (depth == 0) {
      return i + 1;
    }
  }
  return 0;
}

}  // namespace

Words words_of_schema(std::string_view name, json::Value schema) {
  std::string text(name);
  const auto add_keywords = [&text](json::Value level) {
    for (const json::Value keyword : level) {
      const std::string_view key = keyword.escaped_key();
      const std::string_view wording = wording_of(key);
      if (!wording.empty() || is_one_of(key, {"type", "const", "format"})) {
        text.append(" ").append(keyword.raw()).append(" ").append(wording);
      }
    }
  };
  add_keywords(schema);
  add_keywords(schema["items"]);
  if (has_type(schema, "boolean")) {
    text += schema["default"] ? " true false if enable" : " false default if enable 默认";
  }
  return Words(text.append(has_type(schema, "integer") ? " number" : "")
                   .append(has_type(schema, "array") ? " list" : ""));
}

std::string without_restated_remarks(std::string_view sentence, const Words& implied) {
  std::string kept =
      without_restated_brackets(without_restated_brackets(sentence, " (", ")", implied), "（", "）", implied);
  drop_restated_endings(kept, ", ", ".", implied);
  drop_restated_endings(kept, " and ", ".", implied);
  drop_restated_endings(kept, "，", "。", implied);
  return kept;
}

std::string without_idle_examples(std::string sentence, json::Value schema) {
  const bool has_members = !schema["properties"].empty() || !schema["items"]["properties"].empty();
  const bool is_number = has_type(schema, "number") || has_type(schema, "integer");
  for (const std::string_view lead :
       {", such as, ", ", such as ", ", e.g., ", ", e.g. ", ", for example, "}) {
    const auto start = sentence.find(lead);
    if (start == std::string::npos) {
      continue;
    }
    const std::string_view rest = std::string_view(sentence).substr(start + lead.size());
    const std::size_t length = literal_length(rest);
    const std::string_view after = rest.substr(length);
    if (length > 0 && (is_digit(rest.front()) ? is_number : has_members) &&
        (after.empty() || after == "." || (has_members && after.starts_with(", ")))) {
      sentence.erase(start, lead.size() + length);
    }
  }
  return sentence;
}

Remarked split_remark(std::string_view sentence) {
  const std::string_view bare = sentence.substr(0, sentence.size() - (sentence.ends_with('.') ? 1 : 0));
  if (const auto open = bare.find(" ("); open != nowhere) {
    if (bare.find(')', open) + 1 == bare.size()) {
      return {bare.substr(0, open), bare.substr(open + 2, bare.size() - open - 3)};
    }
    return {sentence, ""};
  }
  for (const std::string_view lead : {", e.g.", ", such as", ", defaults to"}) {
    if (const auto start = bare.find(lead); start != nowhere) {
      return {bare.substr(0, start), bare.substr(start + 2)};
    }
  }
  return {sentence, ""};
}

}  // namespace weir::catalog
