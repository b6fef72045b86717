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

/// Whether `shorter` says what `longer` does, which adds nothing that a caller must heed.
bool stands_for(const Variant& shorter, const Variant& longer) {
  Words said(longer.text);
  for (const Use& use : shorter.uses) {
    said.add(use.action->name);
  }
  Words heard(shorter.text);
  for (const Use& use : longer.uses) {
    heard.add(use.action->name);
  }
  return !shorter.text.empty() && Words(shorter.text).is_within(said) &&
         (Words(longer.text).is_within(heard) || !is_technical(longer.text));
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

std::string joint_description(std::span<const Use> uses) {
  auto variants = variants_of(uses, [](const Use& use) { return use.schema["description"].string(); });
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
      !is_technical(meanings[1].text)) {
    return meanings[1].text;
  }
  return labelled(meanings);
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

json::Item all_choices(std::span<const Use> uses) {
  std::vector<std::string_view> seen;
  json::Array choices;
  for (const Use& use : uses) {
    if (!use.schema["enum"]) {
      return json::Value();
    }
    for (const json::Value choice : use.schema["enum"]) {
      if (std::ranges::find(seen, choice.raw()) == seen.end()) {
        seen.push_back(choice.raw());
        choices.add(choice);
      }
    }
  }
  return choices;
}

/// For uses of one shape. The keywords on which they differ are put in words, by action.
json::Object joint_schema(std::span<const Use> uses, std::string_view label) {
  const auto is_common = [uses](json::Value keyword) {
    return std::ranges::all_of(
        uses, [&](const Use& use) { return use.schema[keyword.key()].raw() == keyword.raw(); });
  };
  json::Object schema;
  for (const json::Value keyword : uses.front().schema) {
    if (is_common(keyword) && keyword.escaped_key() != "description") {
      schema.add(keyword.key(), keyword);
    }
  }
  schema.set("enum", all_choices(uses));
  const auto differences = variants_of(uses, [&](const Use& use) {
    std::vector<std::string> words;
    for (const json::Value keyword : use.schema) {
      if (!is_common(keyword) && keyword.escaped_key() != "description") {
        std::string value(keyword.raw());
        std::erase(value, '"');
        words.push_back(keyword.escaped_key() == "enum" ? value : keyword.key() + ' ' + value);
      }
    }
    return join(words, ", ");
  });
  std::vector<std::string> parts = {std::string(label), joint_description(uses), labelled(differences)};
  std::erase(parts, "");
  return parts.empty() ? schema : schema.add("description", join(parts, ". "));
}

json::Object joint_schema(const Shared& parameter) {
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
                    std::span<const std::string> said_of_all) {
  std::vector<std::string> own;
  for (const bool required : {true, false}) {
    for (const Shared& parameter : parameters) {
      const auto use = std::ranges::find(parameter.uses, &action, &Use::action);
      if (use != parameter.uses.end() && use->required == required) {
        own.push_back(parameter.name + (required ? "" : "?"));
      }
    }
  }
  if (own.size() < action.schema["properties"].size()) {
    own.insert(own.begin(), "…");
  }
  std::vector<std::string> sentences = action.sentences;
  std::erase_if(sentences, [&](const std::string& sentence) {
    return std::ranges::find(said_of_all, sentence) != said_of_all.end();
  });
  sentences.push_back(action.schema["description"].string());
  const std::string text = join_sentences(sentences);
  return fmt::format("{}({}){}{}", action.name, join(own, ","), text.empty() ? "" : ": ", text);
}

std::vector<std::string> said_of_all(std::span<const Action> actions) {
  std::vector<std::string> sentences = actions.front().sentences;
  std::erase_if(sentences, [actions](const std::string& sentence) {
    const bool is_heading = sentence.ends_with(':') || sentence.ends_with("：");
    return is_heading || std::ranges::any_of(actions, [&sentence](const Action& action) {
             return std::ranges::find(action.sentences, sentence) == action.sentences.end();
           });
  });
  return sentences;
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

  const std::vector<std::string> common = said_of_all(actions);
  std::vector<std::string> lines = {std::string(introduction)};
  for (const Action& action : actions) {
    lines.push_back(line_of(action, varying, common));
  }
  lines.push_back(common.empty() ? "" : "All: " + join_sentences(common));
  std::erase(lines, "");
  return {
      .description = join(lines, "\n"),
      .schema =
          json::Object().add("type", "object").add("properties", properties).add("required", required).text(),
      .other_members = json::Object().add("annotations", joint_annotations(tools.front()->risk, tools)),
      .is_shortened = true};
}

}  // namespace weir::catalog
