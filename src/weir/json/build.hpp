// Writing compact JSON. Parsed values are copied as their source text, so nothing is reprinted.
//
//   Object(params).set("name", "get").erase("_meta").text()
#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::json {

class Object;
class Array;

/// Text that is already JSON.
struct Raw {
  std::string text;
};

/// Anything that can be a member or an element. Strings are quoted; an absent Value is left out.
class Item {
public:
  Item(std::string_view text);
  Item(const std::string& text) : Item(std::string_view(text)) {}
  Item(const char* text) : Item(std::string_view(text)) {}
  Item(std::nullptr_t) : text_("null") {}
  Item(double number);
  template <std::integral Integer>
  Item(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      text_ = number ? "true" : "false";
    } else {
      text_ = std::to_string(number);
    }
  }
  Item(Raw raw) : text_(std::move(raw.text)) {}
  /// Line breaks between tokens are dropped, since stdio frames messages by line.
  Item(Value value);
  Item(const Document& document) : Item(document.root()) {}
  Item(const Object& object);
  Item(const Array& array);
  Item(const std::vector<std::string>& strings);

  const std::string& text() const& { return text_; }
  std::string text() && { return std::move(text_); }

private:
  std::string text_;
};

class Object {
public:
  Object() = default;
  /// Starts from the members of `source`, if it is an object.
  explicit Object(Value source);

  /// Replaces the member in place, or appends it; an absent value erases it. Linear in the members.
  Object& set(std::string_view key, Item value);
  /// Appends without looking for the key, for objects of many members.
  Object& add(std::string_view key, Item value);
  Object& erase(std::string_view key);

  bool empty() const { return members_.empty(); }
  std::string text() const;
  Document document() const { return Document::of(text()); }

private:
  std::vector<std::pair<std::string, std::string>> members_;
};

class Array {
public:
  Array& add(const Item& value);

  bool empty() const { return elements_.empty(); }
  std::string text() const { return '[' + elements_ + ']'; }
  Document document() const { return Document::of(text()); }

private:
  std::string elements_;
};

}  // namespace weir::json
