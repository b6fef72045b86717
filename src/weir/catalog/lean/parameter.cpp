#include "weir/catalog/lean/parameter.hpp"

#include <algorithm>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t longest_example = 200;

/// The words that a reader takes from the schema alone.
Words implied_words(std::string_view name, json::Value schema, Words words) {
  words.add(name).add("filter result option");
  for (const json::Value level : {schema, schema["items"]}) {
    for (const std::string_view keyword : {"type", "enum", "const", "format"}) {
      words.add(level[keyword].raw());
    }
  }
  const auto add_keyword = [&](std::string_view keyword, std::string_view wording) {
    if (schema[keyword]) {
      words.add(schema[keyword].raw()).add(wording);
    }
  };
  add_keyword("default", "default not");
  for (const std::string_view keyword : {"minimum", "minLength", "minItems"}) {
    add_keyword(keyword, "min between range");
  }
  for (const std::string_view keyword : {"maximum", "maxLength", "maxItems"}) {
    add_keyword(keyword, "max up");
  }
  if (has_type(schema, "boolean")) {
    words.add(schema["default"] ? "true false if enable" : "false default if enable");
  }
  if (has_type(schema, "array")) {
    words.add("list");
  }
  return words;
}

/// Whether a remark says only what the schema does, as `default: 10` or `optional`.
bool is_restated(std::string_view remark, const Words& implied) {
  const std::string lower = to_lower(remark);
  return (contains(lower, "default") || contains(lower, "optional") ||
          std::ranges::any_of(lower, is_digit)) &&
         Words(remark).is_within(implied);
}

std::string without_restated_remarks(std::string_view sentence, const Words& implied) {
  std::string kept;
  for (auto open = sentence.find(" ("); open != std::string_view::npos; open = sentence.find(" (")) {
    const auto close = sentence.find(')', open);
    if (close == std::string_view::npos) {
      break;
    }
    kept += sentence.substr(0, is_restated(sentence.substr(open, close - open), implied) ? open : close + 1);
    sentence.remove_prefix(close + 1);
  }
  kept += sentence;
  for (auto comma = kept.rfind(", "); comma != std::string::npos; comma = kept.rfind(", ")) {
    const std::string_view remark = std::string_view(kept).substr(comma + 2);
    if (!(states_default(remark) || remark.starts_with("optional")) || contains(remark, ")") ||
        !is_restated(remark, implied)) {
      break;
    }
    kept.replace(comma, std::string::npos, ".");
  }
  return kept;
}

std::string_view without_preamble(std::string_view sentence) {
  for (const std::string_view preamble :
       {"Optional: ", "Optional. ", "Optional ", "Specifies ", "Indicates ", "Set to true to ", "If true, ",
        "Whether to ", "whether to ", "Set the ", "The ", "the ", "An ", "A ", "可选："}) {
    if (sentence.starts_with(preamble)) {
      sentence.remove_prefix(preamble.size());
    }
  }
  return sentence;
}

bool explains_a_choice(std::string_view sentence, json::Value schema) {
  const json::Value choices = schema["enum"] ? schema["enum"] : schema["items"]["enum"];
  return std::ranges::any_of(choices, [sentence](json::Value choice) {
    return contains(sentence, choice.is_string() ? choice.escaped() : choice.raw());
  });
}

}  // namespace

std::string shorten_parameter(std::string_view name, json::Value schema, const Words& context) {
  const std::vector<Sentence> sentences = split_sentences(schema["description"].string());
  const Words implied = implied_words(name, schema, context);
  std::vector<std::string> kept;
  std::optional<std::size_t> open_heading;
  bool has_meaning = false;
  bool has_example = schema["enum"] || has_type(schema, "boolean");
  for (const Sentence& sentence : sentences) {
    const std::string text = without_restated_remarks(sentence.text, implied);
    const Words words(text);
    const bool is_opening = !has_meaning && words.size() > 0;
    has_meaning |= is_opening;
    if (words.is_within(implied) || (sentence.is_heading && !is_opening)) {
      continue;
    }
    const std::string_view heading =
        sentence.heading ? sentences[*sentence.heading].text : std::string_view();
    bool is_wanted = false;
    if (!is_opening && (is_example(text) || is_example(heading))) {
      is_wanted = text.size() <= longest_example && !std::exchange(has_example, true);
    } else {
      is_wanted = is_opening || sentence.heading == 0 || states_constraint(text) ||
                  states_constraint(heading) || states_default(text) || states_form(text) ||
                  states_form(heading) || explains_a_choice(text, schema);
    }
    if (!is_wanted) {
      continue;
    }
    if (sentence.heading > 0 && std::exchange(open_heading, sentence.heading) != sentence.heading) {
      kept.emplace_back(heading);
    }
    kept.emplace_back(is_opening ? without_preamble(text) : text);
  }
  return join_sentences(kept);
}

std::string constraints_in(std::string_view description) {
  std::vector<std::string> kept;
  for (Sentence& sentence : split_sentences(description)) {
    if (states_constraint(sentence.text)) {
      kept.push_back(std::move(sentence.text));
    }
  }
  return join_sentences(kept);
}

}  // namespace weir::catalog
