#include "weir/catalog/lean/parameter.hpp"

#include <algorithm>
#include <unordered_set>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/choice.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t longest_example = 200;

/// What any parameter may be for. None turns a meaning round, as `exclude` or `remove` would.
const Words& everyday_words() {
  static const Words words(
      "filter result option response output request apply contain associate belong store pass show display "
      "configure configuration setting control determine pagination can there each");
  return words;
}

/// What the schema says by itself, in the words that a description would use.
std::string schema_in_words(std::string_view name, json::Value schema) {
  std::string text(name);
  const auto add = [&text](json::Value value, std::string_view wording = "") {
    if (value) {
      text.append(" ").append(value.raw()).append(" ").append(wording);
    }
  };
  for (const json::Value level : {schema, schema["items"]}) {
    add(level["type"]);
    add(level["enum"], "one type kind");
    add(level["const"]);
    add(level["format"]);
  }
  add(schema["default"], "default");
  for (const std::string_view keyword : {"minimum", "minLength", "minItems"}) {
    add(schema[keyword], "min between range");
  }
  for (const std::string_view keyword : {"maximum", "maxLength", "maxItems"}) {
    add(schema[keyword], "max up");
  }
  if (has_type(schema, "boolean")) {
    text += schema["default"] ? " true false if enable" : " false default if enable";
  }
  return text + (has_type(schema, "integer") ? " number" : "") + (has_type(schema, "array") ? " list" : "");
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

std::string_view without_preamble(std::string_view sentence, json::Value schema) {
  for (const std::string_view preamble : {"Optional: ",
                                          "Optional. ",
                                          "Optional ",
                                          "Will ",
                                          "Specifies ",
                                          "Indicates ",
                                          "Set to true to ",
                                          "If true, ",
                                          "When true, ",
                                          "If provided, ",
                                          "If specified, ",
                                          "Whether to ",
                                          "whether to ",
                                          "Set the ",
                                          "The ",
                                          "the ",
                                          "An ",
                                          "A ",
                                          "optional ",
                                          "可选："}) {
    if (sentence.starts_with(preamble)) {
      sentence.remove_prefix(preamble.size());
    }
  }
  for (const std::string_view preamble : {"list of ", "array of "}) {
    if (has_type(schema, "array") && equals_ignoring_case(sentence.substr(0, preamble.size()), preamble)) {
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

/// Whether it only spells out the name, with nothing on the form of a value.
bool only_spells_out(std::string_view sentence, std::string_view name, json::Value schema,
                     const Words& implied) {
  constexpr std::size_t most_further_words = 2;
  static const Words forms(
      "id key path url uri link sha hash code slug handle token email date time percent");
  const Words words(sentence);
  const bool is_switch = has_type(schema, "boolean");
  // `includeLogs` says what true means, but `logs` does not.
  if (is_switch && Words(name).size() < 2) {
    return false;
  }
  // A switch or a choice has no form to get wrong. Elsewhere, `in` brings a unit and `or` a second form.
  const bool gives_form =
      !is_switch && !schema["enum"] &&
      (contains(sentence, " in ") || contains(sentence, " or ") ||
       sentence.find_first_of("(/,:") != std::string_view::npos ||
       words.count_missing_from(Words(implied).add(forms)) < words.count_missing_from(implied));
  return !gives_form && Words(name).is_within(words) && !is_technical(sentence) &&
         words.count_missing_from(implied) <= most_further_words;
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

/// An example adds nothing if it is a bare number, or shows members that the schema declares.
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

}  // namespace

std::string shorten_parameter(std::string_view name, json::Value schema, const Words& context) {
  std::vector<Sentence> sentences = split_sentences(schema["description"].string());
  const Words own(schema_in_words(name, schema));
  const Words implied = Words(context).add(own).add(everyday_words());
  for (Sentence& sentence : sentences) {
    sentence.text = without_idle_examples(without_restated_remarks(sentence.text, implied), schema);
  }
  const auto opening = std::ranges::find_if(
      sentences, [](const Sentence& sentence) { return Words(sentence.text).size() > 0; });
  if (opening == sentences.end()) {
    return "";
  }
  opening->text = std::string(without_preamble(opening->text, schema));
  const auto is_news = [&](const std::string& text) {
    const Words words(text);
    if (!words.is_within(implied)) {
      return !only_spells_out(text, name, schema, implied);
    }
    // The tool's own description may have the words of a rule without stating this one.
    return !words.is_within(own) && states_constraint(text);
  };

  Choice choice(sentences);
  const auto first = static_cast<std::size_t>(opening - sentences.begin());
  if (is_news(opening->text)) {
    choice.keep_at(first);
  }
  bool has_example = schema["enum"] || has_type(schema, "boolean");
  choice.keep([&](const Sentence& sentence, std::string_view heading) {
    const std::string& text = sentence.text;
    if (is_example(text) || is_example(heading)) {
      return warns(text) || (text.size() <= longest_example && !std::exchange(has_example, true));
    }
    const bool is_listed =
        sentence.heading && !sentence.leader && (sentence.heading == first || is_technical(heading));
    // Without an enum, the list is all that names the choices.
    if (is_listed && !schema["enum"] && !schema["items"]["enum"]) {
      return true;
    }
    return is_news(text) && (is_listed || is_technical(text) || explains_a_choice(text, schema));
  });
  return join_sentences(choice.kept());
}

std::string beyond(std::string_view description, std::string_view earlier) {
  const std::vector<Sentence> sentences = split_sentences(description);
  const Words heard(earlier);
  const auto bare = [](const std::string& text) { return join_sentences(std::span(&text, 1)); };
  std::unordered_set<std::string> said;
  for (const Sentence& sentence : split_sentences(earlier)) {
    said.insert(bare(sentence.text));
  }
  const auto is_heard = [&](const std::string& text) {
    return said.contains(bare(text)) || (!is_technical(text) && Words(text).is_within(heard));
  };
  const bool is_all_heard = std::ranges::all_of(sentences, is_heard, &Sentence::text);
  // Left unsaid, whatever more it meant before would seem to hold here.
  if (is_all_heard && description != earlier && is_technical(earlier)) {
    return std::string(description);
  }
  Choice choice(sentences);
  choice.keep([&](const Sentence& sentence, std::string_view heading) {
    return !is_heard(sentence.text) || states_constraint(sentence.text) || states_constraint(heading) ||
           (!is_all_heard && (&sentence == sentences.data() || states_default(sentence.text)));
  });
  return join_sentences(choice.kept());
}

}  // namespace weir::catalog
