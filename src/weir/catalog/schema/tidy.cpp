#include "weir/catalog/schema/tidy.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "weir/base/text.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {
namespace {

/// Schema generators give every integer these bounds.
constexpr double largest_safe_integer = 9007199254740991.0;

bool is_boolean(json::Value value) {
  return value.kind() == json::Kind::boolean;
}

/// Whether a keyword that holds no schema is well formed and says something.
bool is_sound(json::Value keyword) {
  const std::string_view key = keyword.escaped_key();
  const bool is_empty = is_one_of(key, {"description", "title", "pattern", "format", "examples"}) &&
                        keyword.escaped().empty() && keyword.empty();
  const bool is_no_bound =
      is_bound(keyword) && std::abs(keyword.number().value_or(0)) == largest_safe_integer;
  return what_keyword_lacks(keyword).empty() && !is_empty && !is_no_bound && key != "$comment";
}

json::Item distinct_names(json::Value names) {
  json::Array kept;
  std::set<std::string> seen;
  for (const json::Value name : names) {
    if (name.is_string() && seen.insert(name.string()).second) {
      kept.add(name);
    }
  }
  return kept.empty() ? json::Item(json::Value()) : json::Item(kept);
}

class Tidier {
public:
  explicit Tidier(json::Value root) : root_(root), has_anchors_(has_anchors(root)) {
    for_each_reference(root, [this](json::Value /*reference*/, json::Value target) {
      if (target) {
        targets_.insert(target.raw().data());
      }
    });
  }

  json::Object root() const {
    json::Object tidied = object(root_, "", 0);
    tidied.erase("title").set("type", "object");
    // Only these keywords mean different things in different drafts.
    if (!mentions_any(
            {R"("$ref")", R"("prefixItems")", R"("items":[)", R"("items": [)", R"("dependencies")"})) {
      tidied.erase("$schema");
    }
    return tidied;
  }

private:
  bool mentions_any(std::initializer_list<std::string_view> parts) const {
    return std::ranges::any_of(parts, [this](std::string_view part) { return contains(root_.raw(), part); });
  }

  bool is_used(json::Value definition) const {
    const std::string_view text = definition.raw();
    const auto next = targets_.lower_bound(text.data());
    return has_anchors_ || (next != targets_.end() && *next < text.data() + text.size());
  }

  json::Object object(json::Value schema, std::string_view name, std::size_t depth) const {
    json::Object tidied;
    if (!schema.is_object() || depth > deepest_schema) {
      return schema.is_false() ? tidied.add("not", json::Object()) : tidied;
    }
    for (const json::Value keyword : schema) {
      tidied.add(keyword.key(), value_of(keyword, name, depth + 1));
    }
    if (has_type(schema, "array") && !schema["items"].is_object() && !schema["items"].is_false() &&
        schema["items"].empty()) {
      tidied.set("items", json::Object());
    }
    return tidied;
  }

  /// Absent if the keyword goes.
  json::Item value_of(json::Value keyword, std::string_view name, std::size_t depth) const {
    switch (what_keyword_holds(keyword)) {
      case Holds::schema:
        return inner_schema(keyword, depth);
      case Holds::schema_list:
        return list(keyword, depth);
      case Holds::schema_map:
        return map(keyword, depth);
      case Holds::data:
        break;
    }
    const std::string_view key = keyword.escaped_key();
    if (key == "required") {
      return distinct_names(keyword);
    }
    const bool dangles = key == "$ref" && !resolve(root_, keyword) && !(has_anchors_ && keyword.is_string());
    const bool repeats_name =
        key == "title" && join(identifier_words(keyword.string()), "") == join(identifier_words(name), "");
    return is_sound(keyword) && !dangles && !repeats_name ? keyword : json::Value();
  }

  json::Item inner_schema(json::Value keyword, std::size_t depth) const {
    if (!keyword.is_object()) {
      return is_boolean(keyword) ? keyword : json::Value();
    }
    if (keyword.escaped_key() == "propertyNames" && keyword.size() == 1 && has_type(keyword, "string")) {
      return json::Value();
    }
    return object(keyword, "", depth);
  }

  json::Item list(json::Value keyword, std::size_t depth) const {
    if (!keyword.is_array() || keyword.empty()) {
      return json::Value();
    }
    json::Array tidied;
    for (const json::Value inner : keyword) {
      tidied.add(object(inner, "", depth));
    }
    return tidied;
  }

  json::Item map(json::Value keyword, std::size_t depth) const {
    if (!keyword.is_object()) {
      return json::Value();
    }
    json::Object tidied;
    for (const json::Value inner : keyword) {
      if (!is_definitions(keyword) || is_used(inner)) {
        tidied.add(inner.key(), object(inner, inner.key(), depth));
      }
    }
    return tidied.empty() && is_definitions(keyword) ? json::Item(json::Value()) : json::Item(tidied);
  }

  json::Value root_;
  /// Where the text of each schema that a `$ref` names begins.
  std::set<const char*> targets_;
  bool has_anchors_;
};

}  // namespace

std::string tidy_schema(json::Value schema) {
  return Tidier(schema.is_object() ? schema : json::Value()).root().text();
}

}  // namespace weir::catalog
