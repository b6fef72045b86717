#include "weir/catalog/schema/signature.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// In bytes. One host cuts a parameter's description soon after.
constexpr std::size_t longest_signature = 1000;

std::string literal(json::Value value) {
  return value.is_string() ? fmt::format("'{}'", value.string()) : std::string(value.raw());
}

/// Whether a signature can say all that the schema does.
bool is_expressible(json::Value schema) {
  return schema.is_object() && std::ranges::all_of(schema, [schema](json::Value keyword) {
           const std::string_view key = keyword.escaped_key();
           if (is_one_of(key, {"properties", "anyOf", "oneOf"})) {
             return (key == "properties" || !schema["properties"]) &&
                    std::ranges::all_of(keyword, is_expressible);
           }
           if (key == "items" || key == "additionalProperties") {
             return keyword.is_true() || is_expressible(keyword);
           }
           if (key == "required") {
             return std::ranges::all_of(
                 keyword, [schema](json::Value name) { return !!schema["properties"][name.string()]; });
           }
           return key != "$ref" && what_keyword_holds(keyword) == Holds::data;
         });
}

/// Bounds, formats and the description, in brackets.
std::string notes_of(json::Value schema) {
  std::vector<std::string> notes;
  for (const json::Value keyword : schema) {
    const std::string_view key = keyword.escaped_key();
    if (key == "description" || key == "format") {
      notes.push_back(keyword.string());
    } else if (what_keyword_holds(keyword) == Holds::data &&
               !is_one_of(key, {"type", "enum", "const", "required"})) {
      notes.push_back(fmt::format("{} {}", key, literal(keyword)));
    }
  }
  return notes.empty() ? "" : fmt::format(" ({})", join(notes, "; "));
}

std::string type_of(json::Value schema);

std::string members_of(json::Value schema) {
  std::vector<std::string> members;
  for (const json::Value member : schema["properties"]) {
    const std::string name = member.key();
    const bool is_required =
        std::ranges::any_of(schema["required"], [&name](json::Value listed) { return listed.is(name); });
    const std::string type = type_of(member);
    members.push_back(name + (is_required ? "" : "?") + (type == "string" ? "" : ':' + type) +
                      notes_of(member));
  }
  if (const json::Value others = schema["additionalProperties"]; !others.empty()) {
    members.push_back("[key]:" + type_of(others) + notes_of(others));
  }
  return members.empty() ? "object" : fmt::format("{{{}}}", join(members, ","));
}

std::string type_of(json::Value schema) {
  std::vector<std::string> choices;
  const auto add_type = [&](std::string_view type) {
    if (type == "array") {
      const std::string item = type_of(schema["items"]) + notes_of(schema["items"]);
      const bool is_one = item.ends_with('}') ? item.starts_with('{') && !schema["items"]["anyOf"] &&
                                                    !schema["items"]["oneOf"]
                                              : std::ranges::all_of(item, is_alpha);
      choices.push_back(is_one ? item + "[]" : fmt::format("({})[]", item));
    } else {
      choices.push_back(type == "object" ? members_of(schema) : std::string(type));
    }
  };
  if (schema["const"]) {
    return literal(schema["const"]);
  }
  std::ranges::transform(schema["enum"], std::back_inserter(choices), literal);
  for (const json::Value choice : schema["anyOf"] ? schema["anyOf"] : schema["oneOf"]) {
    choices.push_back(type_of(choice) + notes_of(choice));
  }
  if (const json::Value type = schema["type"]; choices.empty() && type.is_array()) {
    std::ranges::for_each(type, add_type, &json::Value::escaped);
  } else if (choices.empty()) {
    add_type(type ? type.escaped() : schema["properties"] ? "object" : "any");
  }
  return join(choices, "|");
}

/// Nothing if a signature would not be much shorter.
std::optional<json::Object> as_signature(json::Value schema) {
  constexpr std::size_t largest_tried = 16 * longest_signature;
  if (!schema["type"].is_string() || schema.raw().size() > largest_tried || !is_expressible(schema)) {
    return std::nullopt;
  }
  const std::string text = type_of(schema) + notes_of(schema);
  json::Object open = outline_of(schema).add("description", text);
  const bool saves = 5 * open.text().size() < 4 * schema.raw().size();
  return saves && text.size() <= longest_signature ? std::optional(std::move(open)) : std::nullopt;
}

json::Item folded(json::Value schema);

json::Object with_folded_members(json::Value schema) {
  json::Object members;
  for (const json::Value member : schema["properties"]) {
    members.add(member.key(), folded(member));
  }
  json::Object changed(schema);
  if (!members.empty()) {
    changed.set("properties", members);
  }
  return schema["items"].is_object() ? changed.set("items", folded(schema["items"])) : changed;
}

json::Item folded(json::Value schema) {
  if (!contains(schema.raw(), R"("properties":)")) {
    return schema;
  }
  const std::optional<json::Object> signature = as_signature(schema);
  return signature ? *signature : with_folded_members(schema);
}

}  // namespace

std::string with_signatures(std::string schema) {
  constexpr std::string_view members = R"("properties":)";
  if (schema.find(members) == schema.rfind(members)) {
    return schema;
  }
  std::string shorter = with_folded_members(json::Document::of(schema).root()).text();
  return shorter.size() <= largest_described_schema ? shorter : schema;
}

json::Object outline_of(json::Value schema) {
  json::Object outline;
  outline.add("type", schema["type"]);
  if (has_type(schema, "array")) {
    outline.add("items", outline_of(schema["items"]));
  }
  // Some providers strip the members of an object that declares none and does not say that it is open.
  return has_type(schema, "object") ? outline.add("additionalProperties", true) : outline;
}

bool is_open_object(json::Value schema) {
  return schema["additionalProperties"].is_true() || (schema["items"] && is_open_object(schema["items"]));
}

}  // namespace weir::catalog
