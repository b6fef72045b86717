// Reading the structure of a JSON Schema, however malformed. Nothing outside the schema is ever fetched.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::catalog {

/// Whatever a schema says of values nested deeper than this is ignored.
constexpr std::size_t deepest_schema = 64;

/// What the value of a keyword is.
enum class Holds { schema, schema_list, schema_map, data };

Holds what_keyword_holds(json::Value keyword);

/// Whether this keyword is `$defs` or `definitions`.
bool is_definitions(json::Value keyword);

bool is_type_name(json::Value name);

/// Whether this keyword is `minimum`, `maxItems` or the like.
bool is_bound(json::Value keyword);

/// What the value of a malformed keyword should be, such as "a number"; empty if it is well formed.
std::string_view what_keyword_lacks(json::Value keyword);

/// Then a `$ref` need not be a pointer, and cannot be followed here.
bool has_anchors(json::Value root);

/// Whether the schema's `type` is, or lists, `name`.
bool has_type(json::Value schema, std::string_view name);

/// What a `$ref` of the form `#/a/b` points to; absent if nothing.
json::Value resolve(json::Value root, json::Value reference);

/// Visits every `$ref` that `root` uses, directly or through another, with its target.
void for_each_reference(json::Value root, const std::function<void(json::Value, json::Value)>& visit);

/// The schema and those that it includes by `$ref`, `allOf`, `anyOf` and `oneOf`, up to a fixed number.
struct Branch {
  json::Value schema;
  /// It is one of several choices.
  bool is_alternative = false;
};
std::vector<Branch> branches(json::Value root, json::Value schema);

struct Parameter {
  std::string name;
  /// One for each branch that declares it.
  std::vector<json::Value> schemas;
  bool required = false;
};

/// The members that a tool's arguments may have, in the schema's order.
std::vector<Parameter> parameters_of(json::Value root);

bool has_parameter(json::Value root, std::string_view name);

}  // namespace weir::catalog
