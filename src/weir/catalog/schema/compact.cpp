#include "weir/catalog/schema/compact.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {
namespace {

/// A schema of up to this many bytes is written out wherever it is used.
constexpr std::size_t small_schema = 160;
/// Past this depth nothing more is written out in place of its reference.
constexpr std::size_t deepest_inlining = 16;

/// Whether a keyword that holds no schema tells a caller something.
bool is_informative(json::Value keyword, json::Value schema) {
  const std::string_view key = keyword.escaped_key();
  if (key == "default") {
    return !is_one_of(keyword.raw(), {"null", "false", R"("")", "[]", "{}"});
  }
  if (key == "pattern") {
    // Generators spell out these formats in hundreds of characters.
    return !is_one_of(schema["format"].escaped(),
                      {"date-time", "date", "time", "uuid", "email", "ipv4", "ipv6"});
  }
  if (is_one_of(key, {"minLength", "minItems"})) {
    return keyword.raw() != "0";
  }
  return is_one_of(
      key, {"type", "enum", "const", "required", "format", "minimum", "maximum", "maxLength", "maxItems",
            "multipleOf", "uniqueItems", "minProperties", "maxProperties", "nullable", "deprecated"});
}

/// Whether no ordinary value would cross a bound. Where pages or lines start counting is worth knowing.
bool is_loose(json::Value keyword, std::string_view name) {
  constexpr double roomy = 200;
  const std::string_view key = keyword.escaped_key();
  if (key == "minimum") {
    const std::string lower = to_lower(name);
    const bool is_position = lower.ends_with("page") || contains(lower, "line") || contains(lower, "index") ||
                             lower.ends_with("idx") || lower.ends_with("num");
    return is_one_of(keyword.raw(), {"0", "1"}) && (!is_position || lower.starts_with("per"));
  }
  if (key == "exclusiveMinimum") {
    return keyword.raw() == "0";
  }
  if (key == "minLength" || key == "minItems") {
    return keyword.raw() == "1";
  }
  return (key == "maxLength" && keyword.number() > 2 * roomy) ||
         (key == "maxItems" && keyword.number() > roomy);
}

/// The simpler schema that a union amounts to: its only branch, fewer branches, or its constants as an enum.
std::optional<json::Document> simplified_union(json::Value schema, json::Value choices) {
  std::vector<json::Value> kept;
  for (const json::Value choice : choices) {
    // With that default, null is the same as leaving the parameter out.
    if (!choice["type"].is("null") || !schema["default"].is_null()) {
      kept.push_back(choice);
    }
  }
  if (kept.size() == 1) {
    return json::Document::of(std::string(kept.front().raw()));
  }
  if (kept.size() < choices.size() && !kept.empty()) {
    json::Array fewer;
    std::ranges::for_each(kept, [&fewer](json::Value choice) { fewer.add(choice); });
    return json::Object().add(choices.key(), fewer).document();
  }
  json::Array constants;
  for (const json::Value choice : kept) {
    if (!choice["const"].is_string() || choice["description"] || choice["title"]) {
      return std::nullopt;
    }
    constants.add(choice["const"]);
  }
  return kept.empty() ? std::nullopt
                      : std::optional(json::Object().add("type", "string").add("enum", constants).document());
}

class Compactor {
public:
  Compactor(json::Value root, const Describe& describe, Bounds bounds)
      : root_(root), describe_(describe), bounds_(bounds) {
    for_each_reference(root, [this](json::Value reference, json::Value) { ++uses_[reference.string()]; });
  }

  std::string text() {
    json::Object compacted = flat_root();
    json::Object definitions;
    for (std::size_t next = 0; next < shared_.size();) {
      const auto [name, target] = shared_[next++];
      definitions.add(name, object(target, name, 0));
    }
    return (definitions.empty() ? compacted : compacted.add("$defs", definitions)).text();
  }

private:
  json::Object flat_root() {
    json::Object properties;
    std::vector<std::string> required;
    for (const Parameter& parameter : parameters_of(root_)) {
      properties.add(parameter.name, any_of(parameter));
      if (parameter.required) {
        required.push_back(parameter.name);
      }
    }
    json::Object flat;
    flat.add("type", "object");
    if (root_["properties"] || !properties.empty()) {
      flat.add("properties", properties);
    }
    if (!required.empty()) {
      flat.add("required", required);
    }
    if (const json::Value others = root_["additionalProperties"];
        !others.empty() || (others.is_true() && properties.empty())) {
      flat.add("additionalProperties", others.empty() ? json::Item(true) : object(others, "", 1));
    }
    if (const std::string note = root_description(); !note.empty()) {
      flat.add("description", note);
    }
    return flat;
  }

  /// Model APIs refuse a union at the root, so its choices are put in words, as are dependencies.
  std::string root_description() const {
    std::vector<std::string> choices;
    for (const auto& [schema, is_alternative] : branches(root_, root_)) {
      std::vector<std::string> names;
      for (const json::Value name : schema["required"]) {
        const json::Value constant = schema["properties"][name.string()]["const"];
        names.push_back(constant ? fmt::format("{}={}", name.string(), constant.raw()) : name.string());
      }
      if (is_alternative && !names.empty()) {
        choices.push_back(join(names, " + "));
      }
    }
    std::vector<std::string> parts = {root_["description"] ? describe_("", root_) : "",
                                      choices.empty() ? "" : "Requires " + join(choices, ", or ")};
    for (const json::Value given :
         root_["dependentRequired"] ? root_["dependentRequired"] : root_["dependencies"]) {
      std::vector<std::string> needed;
      std::ranges::transform(given.is_array() ? given : given["required"], std::back_inserter(needed),
                             &json::Value::string);
      parts.push_back(needed.empty() ? "" : fmt::format("{} requires {}", given.key(), join(needed, " + ")));
    }
    std::erase(parts, "");
    return join(parts, ". ");
  }

  json::Item any_of(const Parameter& parameter) {
    std::vector<std::string> variants;
    json::Array listed;
    for (const json::Value schema : parameter.schemas) {
      std::string variant = object(schema, parameter.name, 1).text();
      if (std::ranges::find(variants, variant) == variants.end()) {
        listed.add(json::Raw{variants.emplace_back(std::move(variant))});
      }
    }
    if (variants.size() > 1) {
      return json::Object().add("anyOf", listed);
    }
    return json::Raw{variants.empty() ? "{}" : variants.front()};
  }

  bool is_inlined(json::Value reference, json::Value target, std::size_t depth) const {
    const std::string pointer = reference.string();
    const auto uses = uses_.find(pointer);
    const bool is_used_once = uses != uses_.end() && uses->second == 1;
    if (!contains(target.raw(), R"("$ref")")) {
      return is_used_once || target.raw().size() <= small_schema;
    }
    // A definition that is used once cannot be recursive; another part of the schema can.
    const bool is_definition = pointer.starts_with("#/$defs/") || pointer.starts_with("#/definitions/");
    return is_used_once && is_definition && depth < deepest_inlining;
  }

  std::string reference_to(json::Value target) {
    const auto [entry, is_new] = shared_names_.try_emplace(target.raw().data());
    if (is_new) {
      std::string name = target.key();
      std::erase_if(name, [](char c) { return !is_alpha(c); });
      entry->second = fmt::format("{}{}", name, shared_.size() + 1);
      shared_.emplace_back(entry->second, target);
    }
    return "#/$defs/" + entry->second;
  }

  /// `schema` with `inner` written out in place of its keyword `key`.
  json::Object unwrapped(json::Value schema, std::string_view key, json::Value inner, std::string_view name,
                         std::size_t depth) {
    json::Object joined(inner);
    for (const json::Value keyword : schema) {
      if (keyword.escaped_key() != key) {
        joined.set(keyword.key(), keyword);
      }
    }
    return object(joined.document().root(), name, depth + 1);
  }

  json::Object object(json::Value schema, std::string_view name, std::size_t depth) {
    if (depth > deepest_schema || !schema.is_object()) {
      return {};
    }
    const json::Value target = resolve(root_, schema["$ref"]);
    if (target && !schema["properties"] && is_inlined(schema["$ref"], target, depth)) {
      return unwrapped(schema, "$ref", target, name, depth);
    }
    for (const std::string_view key : {"anyOf", "oneOf", "allOf"}) {
      const bool is_simple =
          schema[key] && !schema["properties"] && (key != "allOf" || schema[key].size() == 1);
      if (const auto single = is_simple ? simplified_union(schema, schema[key]) : std::nullopt) {
        return unwrapped(schema, key, single->root(), name, depth);
      }
    }
    json::Object compacted;
    for (const json::Value keyword : schema) {
      compacted.add(keyword.key(), value_of(keyword, schema, name, depth + 1));
    }
    if (target) {
      compacted.add("$ref", reference_to(target));
    }
    if (const std::string text = description(schema, name); !text.empty()) {
      compacted.add("description", text);
    }
    return compacted;
  }

  json::Value unless_loose(json::Value keyword, std::string_view name) const {
    return bounds_ == Bounds::tight && keyword.is_number() && is_loose(keyword, name) ? json::Value()
                                                                                      : keyword;
  }

  /// Absent if the keyword goes.
  json::Item value_of(json::Value keyword, json::Value schema, std::string_view name, std::size_t depth) {
    const std::string_view key = keyword.escaped_key();
    const Holds holds = what_keyword_holds(keyword);
    if (holds == Holds::data) {
      return is_informative(keyword, schema) ? unless_loose(keyword, name) : json::Value();
    }
    if (key == "additionalProperties" && keyword.empty()) {
      // Some providers strip the members of an object that declares none and does not say that it is open.
      return !keyword.is_false() && schema["properties"].empty() ? json::Item(true) : json::Value();
    }
    if (is_definitions(keyword) || key == "propertyNames" || (key == "properties" && keyword.empty())) {
      return json::Value();
    }
    if (holds == Holds::schema) {
      return keyword.is_object() ? json::Item(object(keyword, name, depth)) : keyword;
    }
    json::Object map;
    json::Array list;
    for (const json::Value inner : keyword) {
      if (holds == Holds::schema_map) {
        map.add(inner.key(), object(inner, inner.key(), depth));
      } else {
        list.add(object(inner, name, depth));
      }
    }
    return holds == Holds::schema_map ? json::Item(map) : json::Item(list);
  }

  /// With the constraints that some APIs refuse as keywords, and a title or an example if nothing else
  /// explains it.
  std::string description(json::Value schema, std::string_view name) const {
    std::vector<std::string> parts = {schema["description"] ? describe_(name, schema)
                                                            : schema["title"].string()};
    const auto add = [&parts](std::string_view wording, json::Value value) {
      if (value) {
        parts.push_back(fmt::format("{}{}", wording, value.raw()));
      }
    };
    add("> ", unless_loose(schema["exclusiveMinimum"], name));
    add("< ", schema["exclusiveMaximum"]);
    add("keys in ", schema["propertyNames"]["enum"]);
    add("keys match ", schema["propertyNames"]["pattern"]);
    const json::Value example = schema["examples"].at(0);
    const bool is_told = example.is_string() && contains(parts.front(), example.string());
    add("e.g. ", example.raw().size() <= small_schema && !is_told ? example : json::Value());
    std::erase(parts, "");
    return join(parts, "; ");
  }

  json::Value root_;
  const Describe& describe_;
  Bounds bounds_;
  std::map<std::string, std::size_t> uses_;
  /// What goes under `$defs`, and its names by where its text begins.
  std::vector<std::pair<std::string, json::Value>> shared_;
  std::map<const char*, std::string> shared_names_;
};

}  // namespace

std::string compact_schema(json::Value schema, const Describe& describe, Bounds bounds) {
  return Compactor(schema, describe, bounds).text();
}

}  // namespace weir::catalog
