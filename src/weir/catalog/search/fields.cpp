#include "weir/catalog/search/fields.hpp"

#include <algorithm>
#include <string_view>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::search {
namespace {

constexpr std::size_t max_field_bytes = std::size_t{16} * 1024;

void append(std::string& field, std::string_view text) {
  if (!text.empty() && field.size() < max_field_bytes) {
    field += utf8::prefix(text, max_field_bytes - field.size());
    field += '\n';
  }
}

std::size_t first_sentence_size(std::string_view text) {
  return std::min({text.find(". "), text.find('\n'), text.find("。"), text.size()});
}

void append_schema(std::string& field, json::Value schema) {
  append(field, schema["description"].string());
  for (const json::Value choice : schema["enum"]) {
    append(field, choice.string());
  }
  for (const json::Value property : schema["properties"]) {
    append(field, property.key());
    append_schema(field, property);
  }
  for (const std::string_view group : {"anyOf", "oneOf", "allOf", "$defs", "definitions"}) {
    for (const json::Value member : schema[group]) {
      append_schema(field, member);
    }
  }
  if (const json::Value items = schema["items"]) {
    append_schema(field, items);
  }
}

}  // namespace

Fields fields_of(const Entry& entry) {
  Fields fields;
  const json::Value tool = entry.tool;
  append(fields[Field::name], tool["name"].is_string() ? tool["name"].string() : entry.name);
  append(fields[Field::server], entry.server);
  const std::string description(trim(tool["description"].string()));
  const std::size_t summary_size = first_sentence_size(description);
  append(fields[Field::summary], std::string_view(description).substr(0, summary_size));
  append(fields[Field::summary], (tool["title"] ? tool["title"] : tool["annotations"]["title"]).string());
  append(fields[Field::details], std::string_view(description).substr(summary_size));
  append_schema(fields[Field::parameters], tool["inputSchema"]);
  return fields;
}

}  // namespace weir::search
