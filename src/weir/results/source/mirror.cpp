#include "weir/results/source/mirror.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace weir::results {
namespace {

bool same_data(json::Value a, json::Value b);

/// `2.0` is `2`, as one language writes what another read. Otherwise the digits decide.
std::string_view without_zero_fraction(std::string_view number) {
  return number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
}

std::map<std::string, json::Value> sorted_members(json::Value object) {
  std::map<std::string, json::Value> members;
  for (const json::Value member : object) {
    members[member.key()] = member;
  }
  return members;
}

bool same_members(json::Value a, json::Value b) {
  if (std::ranges::equal(a, b, {}, &json::Value::escaped_key, &json::Value::escaped_key)) {
    return std::ranges::equal(a, b, same_data);
  }
  return std::ranges::equal(sorted_members(a), sorted_members(b), [](const auto& one, const auto& other) {
    return one.first == other.first && same_data(one.second, other.second);
  });
}

bool same_data(json::Value a, json::Value b) {
  if (a.raw() == b.raw()) {
    return true;
  }
  if (a.kind() != b.kind()) {
    return false;
  }
  if (a.is_object()) {
    return same_members(a, b);
  }
  if (a.is_array()) {
    return std::ranges::equal(a, b, same_data);
  }
  return a.is_string() ? a.string() == b.string()
                       : without_zero_fraction(a.raw()) == without_zero_fraction(b.raw());
}

json::Value only_member(json::Value object) {
  return object.is_object() && object.size() == 1 ? *object.begin() : json::Value();
}

/// Whether `text` is one of `values`, as a string, a copy of its block, or JSON.
bool spells_any(json::Value text, std::initializer_list<json::Value> values) {
  const auto is_copy = [&](json::Value value) {
    return same_data(text, value) ||
           (value["type"].is("text") && value.size() == 2 && same_data(text, value["text"]));
  };
  if (std::ranges::any_of(values, is_copy)) {
    return true;
  }
  const auto parsed = json::Document::parse(text.string());
  return parsed &&
         std::ranges::any_of(values, [&](json::Value value) { return same_data(parsed->root(), value); });
}

}  // namespace

bool mirrors(json::Value structured, std::span<const json::Value> texts) {
  const json::Value inner = only_member(structured);
  if (texts.size() == 1 && spells_any(texts.front(), {structured, inner})) {
    return true;
  }
  const json::Value list = inner ? inner : structured;
  return list.is_array() && !texts.empty() &&
         std::ranges::equal(texts, list,
                            [](json::Value text, json::Value value) { return spells_any(text, {value}); });
}

}  // namespace weir::results
