#include "weir/catalog/schema/check.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t most_faults = 5;
constexpr std::size_t most_steps = 20000;
constexpr std::size_t longest_quotation = 200;

bool is_of_type(json::Value value, json::Value type) {
  if (!is_type_name(type)) {
    return true;
  }
  switch (value.kind()) {
    case json::Kind::number: {
      const double number = value.number().value_or(0);
      return type.is("number") || (type.is("integer") && number == std::floor(number));
    }
    case json::Kind::string:
      return type.is("string");
    case json::Kind::boolean:
      return type.is("boolean");
    case json::Kind::array:
      return type.is("array");
    case json::Kind::object:
      return type.is("object");
    default:
      return type.is("null");
  }
}

bool is_of_any_type(json::Value value, json::Value types) {
  const auto matches = [value](json::Value name) { return is_of_type(value, name); };
  return types.empty() ? matches(types) : std::ranges::any_of(types, matches);
}

/// Generators guess `string` for an untyped parameter. A default of another type shows what the server takes.
bool is_like_stray_default(json::Value schema, json::Value value) {
  const json::Value fallback = schema["default"];
  return fallback && fallback.kind() == value.kind() && !is_of_any_type(fallback, schema["type"]);
}

/// Containers count as equal if they are of one kind.
bool may_equal(json::Value a, json::Value b) {
  if (a.kind() != b.kind()) {
    return false;
  }
  if (a.is_number()) {
    return a.number() == b.number();
  }
  return a.is_object() || a.is_array() || a.raw() == b.raw() || (a.is_string() && a.string() == b.string());
}

std::string quoted(json::Value value) {
  const std::string_view shown = utf8::prefix(value.raw(), longest_quotation);
  return fmt::format("{}{}", shown, shown.size() < value.raw().size() ? "…" : "");
}

/// Where a value lies in the arguments. It is spelled out only for a fault.
struct Path {
  const Path* parent = nullptr;
  std::string_view key;
  std::optional<std::size_t> index;

  std::string text() const {
    if (parent == nullptr) {
      return "";
    }
    const std::string outer = parent->text();
    return index ? fmt::format("{}[{}]", outer, *index)
                 : fmt::format("{}{}{}", outer, outer.empty() ? "" : ".", key);
  }
};

class Checker {
public:
  explicit Checker(json::Value root) : root_(root) {}

  std::vector<std::string> faults(json::Value schema, json::Value value) {
    check(schema, value, Path(), 0);
    return std::exchange(faults_, {});
  }

  bool is_spent() const { return steps_ > most_steps; }

private:
  void report(const Path& path, std::string_view fault) {
    if (faults_.size() < most_faults) {
      faults_.push_back(fmt::format("{} {}", path.parent ? '`' + path.text() + '`' : "the arguments", fault));
    }
  }

  void check(json::Value schema, json::Value value, const Path& path, std::size_t depth) {
    if (!schema.is_object() || ++steps_ > most_steps || depth > deepest_schema ||
        (value.is_null() && schema["nullable"].is_true()) || is_like_stray_default(schema, value)) {
      return;
    }
    // Older drafts ignore whatever stands beside a reference.
    if (const json::Value reference = schema["$ref"]) {
      check(resolve(root_, reference), value, path, depth + 1);
    } else if (check_type(schema["type"], value, path) && check_choice(schema, value, path)) {
      check_inside(schema, value, path, depth + 1);
      for (const json::Value part : schema["allOf"]) {
        check(part, value, path, depth + 1);
      }
      check_alternatives(schema["anyOf"], value, path, depth + 1);
      check_alternatives(schema["oneOf"], value, path, depth + 1);
    }
  }

  bool check_type(json::Value type, json::Value value, const Path& path) {
    const bool is_right = is_of_any_type(value, type);
    if (!is_right) {
      report(path, fmt::format("must be of type {}", quoted(type)));
    }
    return is_right;
  }

  bool check_choice(json::Value schema, json::Value value, const Path& path) {
    const json::Value choices = schema["enum"];
    if (choices.is_array() && !choices.empty() &&
        std::ranges::none_of(choices, [value](json::Value choice) { return may_equal(choice, value); })) {
      report(path, fmt::format("must be one of {}", quoted(choices)));
      return false;
    }
    if (const json::Value only = schema["const"]; only && !may_equal(only, value)) {
      report(path, fmt::format("must be {}", quoted(only)));
      return false;
    }
    return true;
  }

  void check_inside(json::Value schema, json::Value value, const Path& path, std::size_t depth) {
    if (value.is_object()) {
      const json::Value properties = schema["properties"];
      for (const json::Value name : schema["required"]) {
        // Generators list members with a default as required, though their servers fill them in.
        if (const std::string key = name.string();
            name.is_string() && !value[key] && !properties[key]["default"]) {
          report({&path, key}, "is required");
        }
      }
      for (auto member = value.begin(); member != value.end() && !is_spent(); ++member, ++steps_) {
        check(properties[(*member).key()], *member, {&path, (*member).escaped_key()}, depth);
      }
    } else if (const json::Value items = schema["items"];
               value.is_array() && items.is_object() && !schema["prefixItems"]) {
      std::size_t index = 0;
      for (auto element = value.begin(); element != value.end() && !is_spent(); ++element) {
        check(items, *element, {.parent = &path, .index = index++}, depth);
      }
    }
  }

  void check_alternatives(json::Value alternatives, json::Value value, const Path& path, std::size_t depth) {
    if (!alternatives.is_array() || alternatives.empty()) {
      return;
    }
    auto earlier = std::exchange(faults_, {});
    const bool passes = std::ranges::any_of(alternatives, [&](json::Value alternative) {
      faults_.clear();
      check(alternative, value, path, depth);
      return faults_.empty();
    });
    faults_ = std::move(earlier);
    if (!passes) {
      report(path, "must match one of the alternatives in the schema");
    }
  }

  json::Value root_;
  std::vector<std::string> faults_;
  std::size_t steps_ = 0;
};

bool may_hold_stringified(json::Value value) {
  if (value.is_string()) {
    const std::string_view text = trim(value.escaped());
    return text.starts_with('{') || text.starts_with('[') || text.starts_with("\\n");
  }
  return std::ranges::any_of(value, may_hold_stringified);
}

class Parser {
public:
  explicit Parser(json::Value root) : root_(root), checker_(root) {}

  /// `schemas` are those that may apply to `value`. If any allows it, it stays as it is.
  json::Item parsed(const std::vector<json::Value>& schemas, json::Value value) {
    const auto allows = [&](json::Value schema) { return checker_.faults(schema, value).empty(); };
    if (schemas.empty() || !may_hold_stringified(value) || std::ranges::any_of(schemas, allows)) {
      return value;
    }
    if (!value.is_string()) {
      return with_inside_parsed(schemas, value);
    }
    const auto inner = json::Document::parse(value.string());
    return inner && takes_container(schemas, inner->root()) ? parsed(schemas, inner->root()) : value;
  }

private:
  bool takes_container(const std::vector<json::Value>& schemas, json::Value value) const {
    const auto takes_it = [value](const Branch& branch) {
      return (value.is_object() && has_type(branch.schema, "object")) ||
             (value.is_array() && has_type(branch.schema, "array"));
    };
    return std::ranges::any_of(
        schemas, [&](json::Value schema) { return std::ranges::any_of(branches(root_, schema), takes_it); });
  }

  json::Item with_inside_parsed(const std::vector<json::Value>& schemas, json::Value container) {
    json::Object object;
    json::Array array;
    for (const json::Value inner : container) {
      std::vector<json::Value> inner_schemas;
      for (const json::Value schema : schemas) {
        for (const Branch& branch : branches(root_, schema)) {
          inner_schemas.push_back(container.is_array() ? branch.schema["items"]
                                                       : branch.schema["properties"][inner.key()]);
        }
      }
      std::erase_if(inner_schemas, [](json::Value schema) { return !schema; });
      if (container.is_array()) {
        array.add(parsed(inner_schemas, inner));
      } else {
        object.add(inner.key(), parsed(inner_schemas, inner));
      }
    }
    return container.is_array() ? json::Item(array) : json::Item(object);
  }

  json::Value root_;
  Checker checker_;
};

}  // namespace

std::vector<std::string> find_faults(json::Value schema, json::Value arguments) {
  // A root of another type is a broken schema, which is listed as an object's.
  if (schema["type"] && !has_type(schema, "object")) {
    return {};
  }
  return Checker(schema).faults(schema, arguments);
}

json::Document parse_stringified(json::Value schema, const json::Document& arguments) {
  if (!may_hold_stringified(arguments.root()) || find_faults(schema, arguments.root()).empty()) {
    return arguments;
  }
  // It fails only where parsing nests the arguments too deeply.
  return json::Document::parse(Parser(schema).parsed({schema}, arguments.root()).text()).value_or(arguments);
}

}  // namespace weir::catalog
