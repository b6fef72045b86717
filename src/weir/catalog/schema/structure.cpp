#include "weir/catalog/schema/structure.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

#include "weir/base/text.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t most_branches = 64;

/// One step of a JSON Pointer inside a URI fragment.
std::string decoded_step(std::string_view step) {
  std::string key;
  while (!step.empty()) {
    unsigned char byte = 0;
    if (step.size() > 2 && step[0] == '%' &&
        std::from_chars(&step[1], &step[2] + 1, byte, 16).ec == std::errc()) {
      key += static_cast<char>(byte);
      step.remove_prefix(3);
    } else if (step.starts_with("~0") || step.starts_with("~1")) {
      key += step[1] == '0' ? '~' : '/';
      step.remove_prefix(2);
    } else {
      key += step.front();
      step.remove_prefix(1);
    }
  }
  return key;
}

void collect_references(json::Value schema, std::vector<json::Value>& references) {
  for (const json::Value keyword : schema) {
    const Holds holds = what_keyword_holds(keyword);
    if (keyword.escaped_key() == "$ref") {
      references.push_back(keyword);
    } else if (holds == Holds::schema) {
      collect_references(keyword, references);
    } else if (holds != Holds::data && !is_definitions(keyword)) {
      for (const json::Value inner : keyword) {
        collect_references(inner, references);
      }
    }
  }
}

}  // namespace

Holds what_keyword_holds(json::Value keyword) {
  const std::string_view key = keyword.escaped_key();
  if (is_one_of(key, {"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"})) {
    return Holds::schema_map;
  }
  if (is_one_of(key, {"anyOf", "oneOf", "allOf", "prefixItems"}) || (key == "items" && keyword.is_array())) {
    return Holds::schema_list;
  }
  if (is_one_of(key, {"items", "additionalProperties", "additionalItems", "propertyNames", "contains", "not",
                      "if", "then", "else", "unevaluatedProperties", "unevaluatedItems"})) {
    return Holds::schema;
  }
  return Holds::data;
}

bool is_definitions(json::Value keyword) {
  return is_one_of(keyword.escaped_key(), {"$defs", "definitions"});
}

bool is_type_name(json::Value name) {
  return is_one_of(name.escaped(), {"string", "number", "integer", "boolean", "object", "array", "null"});
}

bool is_bound(json::Value keyword) {
  return is_one_of(keyword.escaped_key(),
                   {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
                    "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"});
}

std::string_view what_keyword_lacks(json::Value keyword) {
  const std::string_view key = keyword.escaped_key();
  const auto unless = [](bool is_well_formed, std::string_view wanted) {
    return is_well_formed ? "" : wanted;
  };
  const bool is_filled_array = keyword.is_array() && !keyword.empty();
  if (key == "type") {
    return unless(is_filled_array ? std::ranges::all_of(keyword, is_type_name) : is_type_name(keyword),
                  "string, number, integer, boolean, object, array or null");
  }
  if (is_one_of(key, {"description", "title", "pattern", "format"})) {
    return unless(keyword.is_string(), "a string");
  }
  if (is_one_of(key, {"uniqueItems", "readOnly", "writeOnly", "deprecated"})) {
    return unless(keyword.kind() == json::Kind::boolean, "true or false");
  }
  if (key == "required") {
    return unless(keyword.is_array() && std::ranges::all_of(keyword, &json::Value::is_string),
                  "an array of names, in the object that has those properties");
  }
  if (key == "examples") {
    return unless(keyword.is_array(), "an array");
  }
  const Holds holds = what_keyword_holds(keyword);
  if (key == "enum" || holds == Holds::schema_list) {
    return unless(is_filled_array, "an array that is not empty");
  }
  return holds == Holds::schema_map ? unless(keyword.is_object(), "an object")
                                    : unless(!is_bound(keyword) || keyword.is_number(), "a number");
}

bool has_anchors(json::Value root) {
  return std::ranges::any_of(std::array{R"("$anchor")", R"("$dynamicAnchor")", R"("$id")"},
                             [root](std::string_view key) { return contains(root.raw(), key); });
}

bool has_type(json::Value schema, std::string_view name) {
  const json::Value type = schema["type"];
  return type.is(name) || std::ranges::any_of(type, [name](json::Value listed) { return listed.is(name); });
}

json::Value resolve(json::Value root, json::Value reference) {
  const std::string pointer = reference.string();
  if (!pointer.starts_with("#/")) {
    return pointer == "#" ? root : json::Value();
  }
  json::Value target = root;
  for (const std::string_view step : split(std::string_view(pointer).substr(2), '/')) {
    std::size_t index = 0;
    const bool is_index = std::from_chars(step.data(), step.data() + step.size(), index).ec == std::errc();
    target = target.is_array() && is_index ? target.at(index) : target[decoded_step(step)];
  }
  return target.is_object() ? target : json::Value();
}

void for_each_reference(json::Value root, const std::function<void(json::Value, json::Value)>& visit) {
  std::vector<json::Value> pending;
  collect_references(root, pending);
  std::unordered_set<const char*> entered = {root.raw().data()};
  while (!pending.empty()) {
    const json::Value reference = pending.back();
    pending.pop_back();
    const json::Value target = resolve(root, reference);
    visit(reference, target);
    if (target && entered.insert(target.raw().data()).second) {
      collect_references(target, pending);
    }
  }
}

std::vector<Branch> branches(json::Value root, json::Value schema) {
  std::vector<Branch> found;
  const auto add = [&found](json::Value inner, bool is_alternative) {
    const auto is_same = [inner](const Branch& branch) {
      return branch.schema.raw().data() == inner.raw().data();
    };
    if (inner.is_object() && found.size() < most_branches && std::ranges::none_of(found, is_same)) {
      found.push_back({inner, is_alternative});
    }
  };
  add(schema, false);
  for (std::size_t next = 0; next < found.size();) {
    const Branch outer = found[next++];
    for (const json::Value keyword : outer.schema) {
      const std::string_view key = keyword.escaped_key();
      if (key == "$ref") {
        add(resolve(root, keyword), outer.is_alternative);
      } else if (is_one_of(key, {"allOf", "anyOf", "oneOf"})) {
        for (const json::Value inner : keyword) {
          add(inner, outer.is_alternative || key != "allOf");
        }
      }
    }
  }
  return found;
}

std::vector<Parameter> parameters_of(json::Value root) {
  // Among so few, a search is quicker than a table.
  constexpr std::size_t few = 32;
  std::vector<Parameter> parameters;
  parameters.reserve(root["properties"].size());
  std::unordered_map<std::string, std::size_t> positions;
  const auto named = [&](const std::string& name) -> Parameter& {
    const auto first = std::span(parameters).first(std::min(parameters.size(), few));
    if (const auto found = std::ranges::find(first, name, &Parameter::name); found != first.end()) {
      return *found;
    }
    if (parameters.size() < few) {
      return parameters.emplace_back(Parameter{.name = name});
    }
    const auto [position, is_new] = positions.try_emplace(name, parameters.size());
    return is_new ? parameters.emplace_back(Parameter{.name = name}) : parameters[position->second];
  };
  for (const auto& [schema, is_alternative] : branches(root, root)) {
    for (const json::Value property :
         schema["properties"].is_object() ? schema["properties"] : json::Value()) {
      named(property.key()).schemas.push_back(property);
    }
    for (const json::Value name : schema["required"]) {
      if (name.is_string()) {
        named(name.string()).required |= !is_alternative;
      }
    }
  }
  return parameters;
}

bool has_parameter(json::Value root, std::string_view name) {
  return std::ranges::any_of(branches(root, root), [name](const Branch& branch) {
    return branch.schema["properties"][name] ||
           std::ranges::any_of(branch.schema["required"],
                               [name](json::Value listed) { return listed.is(name); });
  });
}

}  // namespace weir::catalog
