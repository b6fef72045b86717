#include "weir/json/build.hpp"

#include <algorithm>
#include <cmath>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::json {

Item::Item(std::string_view text) : text_(quote(text)) {}

Item::Item(double number) : text_(std::isfinite(number) ? fmt::format("{}", number) : "null") {}

Item::Item(Value value)
    : text_(contains(value.raw(), "\n") || contains(value.raw(), "\r") ? value.compact()
                                                                       : std::string(value.raw())) {}

Item::Item(const Object& object) : text_(object.text()) {}

Item::Item(const Array& array) : text_(array.text()) {}

Item::Item(const std::vector<std::string>& strings) {
  Array array;
  for (const std::string& element : strings) {
    array.add(element);
  }
  text_ = array.text();
}

Object::Object(Value source) {
  if (source.is_object()) {
    for (const Value member : source) {
      add(member.key(), member);
    }
  }
}

Object& Object::set(std::string_view key, Item value) {
  const auto has_key = [key](const auto& member) { return member.first == key; };
  const auto found = std::ranges::find_if(members_, has_key);
  if (found == members_.end()) {
    return add(key, std::move(value));
  }
  if (value.text().empty()) {
    return erase(key);
  }
  found->second = std::move(value).text();
  // A duplicate key further on would override the new value.
  members_.erase(std::remove_if(found + 1, members_.end(), has_key), members_.end());
  return *this;
}

Object& Object::add(std::string_view key, Item value) {
  if (!value.text().empty()) {
    constexpr std::size_t usual_members = 6;
    if (members_.empty()) {
      members_.reserve(usual_members);
    }
    members_.emplace_back(key, std::move(value).text());
  }
  return *this;
}

Object& Object::erase(std::string_view key) {
  std::erase_if(members_, [key](const auto& member) { return member.first == key; });
  return *this;
}

std::string Object::text() const {
  std::size_t size = padding + 2;
  for (const auto& [key, value] : members_) {
    size += key.size() + value.size() + 4;
  }
  std::string text;
  text.reserve(size);
  text += '{';
  for (const auto& [key, value] : members_) {
    if (text.size() > 1) {
      text += ',';
    }
    append_quoted(text, key);
    text += ':';
    text += value;
  }
  text += '}';
  return text;
}

Array& Array::add(const Item& value) {
  if (!elements_.empty() && !value.text().empty()) {
    elements_ += ',';
  }
  elements_ += value.text();
  return *this;
}

}  // namespace weir::json
