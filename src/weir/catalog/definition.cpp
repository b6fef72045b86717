#include "weir/catalog/definition.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/catalog/schema/tidy.hpp"
#include "weir/json/as_read.hpp"

namespace weir::catalog {
namespace {

json::Object with_model_members(json::Object tool, const Definition& definition) {
  tool.set("name", definition.name);
  if (!definition.description.empty()) {
    tool.set("description", definition.description);
  }
  return tool.set("inputSchema", json::Raw{definition.schema});
}

json::Object well_typed_members(json::Value object) {
  json::Object kept;
  for (const json::Value member : object.is_object() ? object : json::Value()) {
    if (is_well_typed(member)) {
      kept.add(member.key(), member);
    }
  }
  return kept;
}

json::Object& mark(json::Object& annotations, Risk risk) {
  annotations.set("readOnlyHint", risk == Risk::read);
  return annotations.set("destructiveHint", risk == Risk::risky);
}

json::Object other_members(const Tool& tool) {
  json::Object members = well_typed_members(tool.definition.root());
  // A shaped reply is text alone, which a client that validates would refuse.
  if (!tool.exempt && !tool.app) {
    members.erase("outputSchema");
  }
  const json::Value declared = tool.definition["annotations"];
  json::Object annotations = well_typed_members(declared);
  if (tool.risk != declared_risk(tool.definition.root())) {
    members.set("annotations", mark(annotations, tool.risk));
  } else if (declared.is_object()) {
    members.set("annotations", annotations);
  }
  return members;
}

}  // namespace

bool is_well_typed(json::Value member) {
  const std::string_view key = member.escaped_key();
  if (is_one_of(key, {"title", "description"})) {
    return member.is_string();
  }
  if (is_one_of(key, {"annotations", "_meta", "execution", "outputSchema"})) {
    return member.is_object();
  }
  if (key == "icons") {
    return member.is_array() &&
           std::ranges::all_of(member, [](json::Value icon) { return icon["src"].is_string(); });
  }
  return !is_one_of(key, {"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}) ||
         member.kind() == json::Kind::boolean;
}

std::string model_text_of(json::Value tool) {
  json::Object shown;
  for (const std::string_view key : {"name", "description", "inputSchema"}) {
    shown.add(key, json::Raw{json::as_read(tool[key])});
  }
  return shown.text();
}

std::string Definition::text() const {
  return with_model_members(other_members, *this).text();
}

std::string Definition::model_text() const {
  return with_model_members({}, *this).text();
}

Definition full_definition(const Tool& tool) {
  Definition definition{tool.name, description_of(tool), tidy_schema(schema_of(tool)), other_members(tool)};
  if (const auto& [fields, sql, tail_lines] = tool.view_arguments; fields || sql || tail_lines) {
    const auto schema = json::Document::of(std::move(definition.schema));
    json::Object properties(schema["properties"]);
    add_view_arguments(properties, tool.view_arguments);
    definition.schema = json::Object(schema.root()).set("properties", properties).text();
  }
  return definition;
}

json::Object joint_annotations(Risk risk, std::span<const Tool* const> tools) {
  const auto all_say = [tools](std::string_view hint, std::string_view value) {
    return !tools.empty() && std::ranges::all_of(tools, [&](const Tool* tool) {
      return tool->definition["annotations"][hint].raw() == value;
    });
  };
  json::Object annotations;
  return mark(annotations, risk)
      .set("idempotentHint", all_say("idempotentHint", "true"))
      .set("openWorldHint", !all_say("openWorldHint", "false"));
}

void add_view_arguments(json::Object& properties, ViewArguments arguments) {
  if (arguments.fields) {
    properties.add(
        "fields",
        json::Raw{R"({"type":"array","items":{"type":"string"},"description":"Return only these columns"})"});
  }
  if (arguments.sql) {
    properties.add(
        "sql",
        json::Raw{
            R"({"type":"string","description":"Return only this SQLite SELECT on the result, table t"})"});
  }
  if (arguments.tail_lines) {
    properties.add("tail_lines",
                   json::Raw{R"({"type":"integer","description":"Return only this many last lines"})"});
  }
}

}  // namespace weir::catalog
