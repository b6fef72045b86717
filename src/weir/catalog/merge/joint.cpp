#include "weir/catalog/merge/joint.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/lean/words.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// One action's use of a parameter.
struct Use {
  const Action* action;
  /// The action's name, less what all the names begin with.
  std::string label;
  json::Value schema;
  bool required;
};

struct Shared {
  std::string name;
  std::vector<Use> uses;
};

std::size_t common_prefix(std::span<const Action> actions) {
  std::string_view prefix = actions.front().name;
  for (const Action& action : actions) {
    prefix = prefix.substr(0, std::ranges::mismatch(prefix, action.name).in1 - prefix.begin());
  }
  return prefix.find_last_of("_-") + 1;
}

std::vector<Shared> parameters_of(std::span<const Action> actions) {
  const std::size_t prefix = common_prefix(actions);
  std::vector<Shared> all;
  for (const Action& action : actions) {
    for (const Parameter& parameter : catalog::parameters_of(action.schema.root())) {
      const std::string name(parameter.name == "action" ? inner_action : parameter.name);
      const auto found = std::ranges::find(all, name, &Shared::name);
      Shared& shared = found == all.end() ? all.emplace_back(Shared{.name = name}) : *found;
      shared.uses.push_back(
          {&action, action.name.substr(prefix), parameter.schemas.front(), parameter.required});
    }
  }
  return all;
}

/// A text, and the uses that it holds for.
struct Variant {
  std::string text;
  std::vector<Use> uses;

  std::string actions() const {
    std::vector<std::string> names;
    std::ranges::transform(uses, std::back_inserter(names), &Use::label);
    return join(names, ", ");
  }
};

template <class TextOf>
std::vector<Variant> variants_of(std::span<const Use> uses, TextOf text_of) {
  std::vector<Variant> variants;
  for (const Use& use : uses) {
    const std::string text = text_of(use);
    const auto found = std::ranges::find(variants, text, &Variant::text);
    (found == variants.end() ? variants.emplace_back(Variant{.text = text}) : *found).uses.push_back(use);
  }
  return variants;
}

bool is_plain_remark(std::string_view text) {
  return !is_technical(text) && !gives_unit_or_form(text);
}

/// Whether `shorter` says what `longer` does, which adds nothing that a caller must heed.
bool stands_for(const Variant& shorter, const Variant& longer) {
  // The marks of a signature matter as much as its words.
  if (shorter.text.empty() || contains(longer.text, "{")) {
    return false;
  }
  Words said(longer.text);
  for (const Use& use : shorter.uses) {
    said.add(use.action->name);
  }
  Words heard(shorter.text);
  for (const Use& use : longer.uses) {
    heard.add(use.action->name);
  }
  return Words(shorter.text).is_within(said) &&
         (Words(longer.text).is_within(heard) || is_plain_remark(longer.text));
}

/// The exceptions after their actions' names, then what holds for the others.
std::string labelled(std::span<const Variant> variants) {
  const auto usual =
      std::ranges::max_element(variants, {}, [](const Variant& variant) { return variant.uses.size(); });
  // An exception without a text could not be told from the rule.
  const bool has_rule = variants.size() == 1 ||
                        (usual->uses.size() > 1 && std::ranges::none_of(variants, [](const Variant& variant) {
                           return variant.text.empty();
                         }));
  std::vector<std::string> parts;
  for (const Variant& variant : variants) {
    if (!variant.text.empty() && (!has_rule || &variant != &*usual)) {
      parts.push_back(fmt::format("{}: {}", variant.actions(), variant.text));
    }
  }
  if (has_rule) {
    parts.push_back((parts.empty() ? "" : "others: ") + usual->text);
  }
  return join(parts, " | ");
}

/// A sentence under a heading may mean the opposite without it, so each heading takes in what follows.
std::vector<std::string> with_sections_joined(std::span<const std::string> sentences) {
  auto start = std::ranges::find_if(sentences, ends_in_colon);
  std::vector<std::string> parts(sentences.begin(), start);
  while (start != sentences.end()) {
    const auto end =
        std::find_if(std::find_if_not(start, sentences.end(), ends_in_colon), sentences.end(), ends_in_colon);
    parts.push_back(join_sentences({start, end}));
    start = end;
  }
  return parts;
}

/// Removes the sentences and whole sections that all of `texts` have, and returns them.
std::vector<std::string> take_common(std::span<std::vector<std::string>> texts) {
  std::ranges::transform(texts, texts.begin(), with_sections_joined);
  std::vector<std::string> common = texts.front();
  const auto is_among = [](const std::string& sentence, const std::vector<std::string>& sentences) {
    return std::ranges::find(sentences, sentence) != sentences.end();
  };
  std::erase_if(common, [&](const std::string& sentence) {
    return !std::ranges::all_of(texts, [&](const auto& text) { return is_among(sentence, text); });
  });
  for (std::vector<std::string>& text : texts) {
    std::erase_if(text, [&](const std::string& sentence) { return is_among(sentence, common); });
  }
  return common;
}

/// Removes the sentences that all the variants have, and returns them.
std::string take_common(std::span<Variant> variants) {
  if (variants.size() < 2 || std::ranges::any_of(variants, &std::string::empty, &Variant::text)) {
    return "";
  }
  std::vector<std::vector<std::string>> texts;
  for (const Variant& variant : variants) {
    // The last sentence has lost its full stop.
    std::ranges::transform(
        split_sentences(variant.text + (static_cast<unsigned char>(variant.text.back()) < 0x80 ? "." : "。")),
        std::back_inserter(texts.emplace_back()), &Sentence::text);
  }
  const std::vector<std::string> common = take_common(texts);
  for (std::size_t i = 0; i < variants.size() && !common.empty(); ++i) {
    variants[i].text = join_sentences(texts[i]);
  }
  return join_sentences(common);
}

std::string meanings_of(std::vector<Variant> variants) {
  std::ranges::sort(variants, {}, [](const Variant& variant) {
    return std::pair(variant.text.size(), std::string_view(variant.text));
  });
  std::vector<Variant> meanings;
  for (Variant& variant : variants) {
    const auto same =
        std::ranges::find_if(meanings, [&](const Variant& shorter) { return stands_for(shorter, variant); });
    if (same == meanings.end()) {
      meanings.push_back(std::move(variant));
    } else {
      same->uses.insert(same->uses.end(), variant.uses.begin(), variant.uses.end());
    }
  }
  // Where most actions agree and the others say nothing, a plain remark is no rule to be kept from them.
  if (meanings.size() == 2 && meanings[0].text.empty() && meanings[1].uses.size() > meanings[0].uses.size() &&
      is_plain_remark(meanings[1].text)) {
    return meanings[1].text;
  }
  return labelled(meanings);
}

std::string joint_description(std::span<const Use> uses) {
  auto variants = variants_of(uses, [](const Use& use) { return use.schema["description"].string(); });
  if (variants.size() == 1) {
    return variants.front().text;
  }
  std::vector<std::string> parts = {take_common(variants)};
  parts.push_back(meanings_of(std::move(variants)));
  std::erase(parts, "");
  return join(parts, ". ");
}

bool is_plain(json::Value keyword) {
  return what_keyword_holds(keyword) == Holds::data && keyword.escaped_key() != "type";
}

/// What must be equal for two uses to share one schema.
std::string shape_of(const Use& use) {
  std::vector<std::string> parts;
  for (const json::Value keyword : use.schema) {
    if (!is_plain(keyword) || keyword.escaped_key() == "required") {
      parts.push_back(keyword.key() + std::string(keyword.raw()));
    }
  }
  std::ranges::sort(parts);
  return join(parts, ",");
}

/// None if some use takes any value, or if they are so many that listing them by action is enough.
std::vector<json::Value> all_choices(std::span<const Use> uses) {
  constexpr std::size_t most_listed_twice = 8;
  std::vector<json::Value> choices;
  std::size_t longest = 0;
  for (const Use& use : uses) {
    if (!use.schema["enum"]) {
      return {};
    }
    longest = std::max(longest, use.schema["enum"].size());
    std::ranges::copy_if(use.schema["enum"], std::back_inserter(choices), [&choices](json::Value choice) {
      return std::ranges::find(choices, choice.raw(), &json::Value::raw) == choices.end();
    });
  }
  return choices.size() > std::max(longest, most_listed_twice) ? std::vector<json::Value>() : choices;
}

/// In words, by action. An enum that has all the `choices` goes without saying.
std::string differences_in(const std::string& key, std::span<const Use> uses, std::size_t choices) {
  return labelled(variants_of(uses, [&](const Use& use) {
    const json::Value keyword = use.schema[key];
    std::string value(key == "enum" && keyword.size() == choices ? "" : keyword.raw());
    std::erase(value, '"');
    return key == "enum" || !keyword ? value : key + ' ' + value;
  }));
}

/// For uses of one shape. The keywords on which they differ are put in words.
json::Object joint_schema(std::span<const Use> uses, std::string_view label) {
  json::Object schema;
  std::vector<std::string> parts = {std::string(label), joint_description(uses)};
  std::vector<std::string> seen = {"description"};
  for (const Use& use : uses) {
    for (const json::Value keyword : use.schema) {
      if (std::ranges::find(seen, keyword.escaped_key()) != seen.end()) {
        continue;
      }
      const std::string key = seen.emplace_back(keyword.escaped_key());
      if (std::ranges::all_of(uses, [&](const Use& one) { return one.schema[key].raw() == keyword.raw(); })) {
        schema.add(key, keyword);
        continue;
      }
      const auto choices = key == "enum" ? all_choices(uses) : std::vector<json::Value>();
      json::Array listed;
      std::ranges::for_each(choices, [&listed](json::Value choice) { listed.add(choice); });
      schema.add(key, choices.empty() ? json::Item(json::Value()) : listed);
      parts.push_back(differences_in(key, uses, choices.size()));
    }
  }
  std::erase(parts, "");
  return parts.empty() ? schema : schema.add("description", join(parts, ". "));
}

json::Item joint_schema(const Shared& parameter) {
  const json::Value first = parameter.uses.front().schema;
  if (std::ranges::all_of(parameter.uses,
                          [first](const Use& use) { return use.schema.raw() == first.raw(); })) {
    return first;
  }
  const auto shapes = variants_of(parameter.uses, shape_of);
  if (shapes.size() == 1) {
    return joint_schema(parameter.uses, "");
  }
  json::Array choices;
  for (const Variant& shape : shapes) {
    choices.add(joint_schema(shape.uses, "For " + shape.actions()));
  }
  return json::Object().add("anyOf", choices);
}

/// Whether every action takes it alike, so that the schema says all.
bool is_uniform(const Shared& parameter, std::size_t actions) {
  const bool required = parameter.uses.front().required;
  return parameter.uses.size() == actions &&
         std::ranges::all_of(parameter.uses, [required](const Use& use) { return use.required == required; });
}

/// `get_cup(…,id,size?): what it does`, where `…` stands for the parameters that all actions take.
std::string line_of(const Action& action, std::span<const Shared> parameters,
                    std::vector<std::string> sentences) {
  std::vector<std::string> own;
  for (const bool required : {true, false}) {
    for (const Shared& parameter : parameters) {
      const auto use = std::ranges::find(parameter.uses, &action, &Use::action);
      if (use != parameter.uses.end() && use->required == required) {
        own.push_back(parameter.name + (required ? "" : "?"));
      }
    }
  }
  sentences.push_back(action.schema["description"].string());
  const std::string text = join_sentences(sentences);
  // Where all actions take the same, the enum says as much.
  if (parameters.empty() && text.empty()) {
    return "";
  }
  if (own.size() < action.schema["properties"].size()) {
    own.insert(own.begin(), "…");
  }
  return fmt::format("{}({}){}{}", action.name, join(own, ","), text.empty() ? "" : ": ", text);
}

}  // namespace

Definition joint_definition(std::span<const Action> actions, std::string_view introduction) {
  std::vector<std::string> names;
  std::vector<const Tool*> tools;
  for (const Action& action : actions) {
    names.push_back(action.name);
    tools.push_back(action.tool);
  }
  json::Object properties;
  properties.add("action", json::Object().add("type", "string").add("enum", names));
  std::vector<std::string> required = {"action"};
  std::vector<Shared> varying;
  for (const Shared& parameter : parameters_of(actions)) {
    properties.add(parameter.name, joint_schema(parameter));
    if (!is_uniform(parameter, actions.size())) {
      varying.push_back(parameter);
    } else if (parameter.uses.front().required) {
      required.push_back(parameter.name);
    }
  }

  std::vector<std::vector<std::string>> texts;
  std::ranges::transform(actions, std::back_inserter(texts), &Action::sentences);
  const std::vector<std::string> common = take_common(texts);
  std::vector<std::string> lines = {std::string(introduction)};
  for (std::size_t i = 0; i < actions.size(); ++i) {
    lines.push_back(line_of(actions[i], varying, std::move(texts[i])));
  }
  lines.push_back(common.empty() ? "" : "All: " + join_sentences(common));
  std::erase(lines, "");
  return {
      .description = lines.empty() ? join(names, ", ") : join(lines, "\n"),
      .schema =
          json::Object().add("type", "object").add("properties", properties).add("required", required).text(),
      .other_members = json::Object().add("annotations", joint_annotations(tools.front()->risk, tools)),
      .is_shortened = true};
}

}  // namespace weir::catalog
