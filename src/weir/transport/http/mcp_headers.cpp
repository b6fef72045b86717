#include "weir/transport/http/mcp_headers.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/transport/http/encoding.hpp"

namespace weir::transport::http {
namespace {

constexpr std::string_view mark_key = "x-mcp-header";
constexpr std::string_view wrapper_start = "=?base64?";
constexpr std::string_view wrapper_end = "?=";

bool is_wrapped(std::string_view text) {
  return text.size() >= wrapper_start.size() + wrapper_end.size() && text.starts_with(wrapper_start) &&
         text.ends_with(wrapper_end);
}

bool is_plain(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }) && trim(text) == text;
}

bool is_markable(json::Value type) {
  if (type.is_array()) {
    return std::ranges::any_of(type, is_markable) &&
           std::ranges::all_of(type, [](json::Value one) { return one.is("null") || is_markable(one); });
  }
  return type.is("string") || type.is("boolean") || type.is("integer");
}

enum class Place { root, property, elsewhere };

Result<> check_mark(json::Value schema, Place place, std::set<std::string>& names) {
  const std::string name = schema[mark_key].string();
  const std::string shown = excerpt(name);
  if (!is_token(name)) {
    return fail("x-mcp-header '{}' is not a valid header name", shown);
  }
  if (place != Place::property) {
    return fail("x-mcp-header '{}' is not reached through properties alone", shown);
  }
  if (!is_markable(schema["type"])) {
    return fail("x-mcp-header '{}' is not on a string, a boolean or an integer", shown);
  }
  if (!names.insert(to_lower(name)).second) {
    return fail("x-mcp-header '{}' is used twice", shown);
  }
  return {};
}

Result<> check_marks(json::Value schema, Place place, std::set<std::string>& names);

Result<> check_keyword(json::Value member, Place place, std::set<std::string>& names) {
  const std::string_view key = member.escaped_key();
  if (key == "default" || key == "const" || key == "enum" || key == "examples") {
    return {};
  }
  // The keys of these are names, not keywords.
  if (key != "properties" && key != "patternProperties" && key != "$defs" && key != "definitions") {
    return check_marks(member, Place::elsewhere, names);
  }
  const bool direct = key == "properties" && place != Place::elsewhere;
  for (const json::Value child : member) {
    if (auto checked = check_marks(child, direct ? Place::property : Place::elsewhere, names); !checked) {
      return checked;
    }
  }
  return {};
}

Result<> check_marks(json::Value schema, Place place, std::set<std::string>& names) {
  Result<> checked = schema[mark_key] ? check_mark(schema, place, names) : Result<>();
  for (auto member = schema.begin(); checked && member != schema.end(); ++member) {
    checked = check_keyword(*member, place, names);
  }
  return checked;
}

/// A header, and the part of the body that it repeats, which may be absent.
using Mirrors = std::vector<std::pair<std::string, json::Value>>;

void add_marked(json::Value schema, json::Value arguments, Mirrors& mirrors) {
  for (const json::Value property : schema["properties"]) {
    if (const std::string name = property[mark_key].string(); is_token(name)) {
      mirrors.emplace_back("Mcp-Param-" + name, arguments[property.key()]);
    } else if (property["properties"]) {
      add_marked(property, arguments[property.key()], mirrors);
    }
  }
}

Mirrors mirrors_of(std::string_view method, json::Value params, json::Value input_schema) {
  Mirrors mirrors;
  if (method == "tools/call" || method == "prompts/get") {
    mirrors.emplace_back("Mcp-Name", params["name"]);
  } else if (method == "resources/read") {
    mirrors.emplace_back("Mcp-Name", params["uri"]);
  } else if (method.starts_with("tasks/")) {
    mirrors.emplace_back("Mcp-Name", params["taskId"]);
  }
  add_marked(input_schema, params["arguments"], mirrors);
  return mirrors;
}

std::optional<std::string> header_text(json::Value value) {
  constexpr double largest_safe_integer = 9007199254740991;
  if (value.is_string()) {
    return value.string();
  }
  if (const auto number = value.number();
      number && std::trunc(*number) == *number && std::abs(*number) <= largest_safe_integer) {
    return std::to_string(static_cast<std::int64_t>(*number));
  }
  if (value.is_number() || value.is_true() || value.is_false()) {
    return std::string(value.raw());
  }
  return std::nullopt;
}

bool agrees(const std::string& header, json::Value value) {
  const auto text = unwrap_header_value(header);
  if (text && value.is_number()) {
    const auto number = json::Document::parse(*text);
    return number && number->root().is_number() && header_text(number->root()) == header_text(value);
  }
  return text && text == header_text(value);
}

}  // namespace

std::string wrap_header_value(std::string_view text) {
  if (is_plain(text) && !is_wrapped(text)) {
    return std::string(text);
  }
  return fmt::format("{}{}{}", wrapper_start, base64(text), wrapper_end);
}

std::optional<std::string> unwrap_header_value(std::string_view value) {
  if (!is_wrapped(value)) {
    return is_plain(value) ? std::optional(std::string(value)) : std::nullopt;
  }
  value.remove_prefix(wrapper_start.size());
  value.remove_suffix(wrapper_end.size());
  return from_base64(value);
}

Result<> check_header_marks(json::Value input_schema) {
  std::set<std::string> names;
  return check_marks(input_schema, Place::root, names);
}

Headers mirror_headers(std::string_view method, json::Value params, json::Value input_schema) {
  Headers headers{{"Mcp-Method", std::string(method)}};
  for (const auto& [name, value] : mirrors_of(method, params, input_schema)) {
    if (const auto text = header_text(value)) {
      headers.emplace_back(name, wrap_header_value(*text));
    }
  }
  return headers;
}

Result<> check_mirrored_headers(const Headers& headers, std::string_view method, json::Value params,
                                json::Value input_schema) {
  if (find_header(headers, "Mcp-Method") != method) {
    return fail("the header Mcp-Method is missing, or differs from the body's method");
  }
  for (const auto& [name, value] : mirrors_of(method, params, input_schema)) {
    const auto header = find_header(headers, name);
    if (!header && header_text(value)) {
      return fail("the header {} is missing", name);
    }
    if (header && !agrees(*header, value)) {
      return fail("the header {} is malformed, or differs from the body", name);
    }
  }
  return {};
}

}  // namespace weir::transport::http
