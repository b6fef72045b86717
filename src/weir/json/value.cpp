#include "weir/json/value.hpp"

#include <charconv>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::json {
namespace {

bool decodes_to(std::string_view escaped, std::string_view text) {
  constexpr std::size_t longest_escape = 6;
  if (escaped.size() < text.size() || escaped.size() > longest_escape * text.size()) {
    return false;
  }
  return contains(escaped, "\\") ? unescape(escaped) == text : escaped == text;
}

template <class Number>
std::optional<Number> read_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

Kind Value::kind() const {
  switch (first()) {
    case '\0':
      return Kind::absent;
    case 'n':
      return Kind::null;
    case 't':
    case 'f':
      return Kind::boolean;
    case '"':
      return Kind::string;
    case '[':
      return Kind::array;
    case '{':
      return Kind::object;
    default:
      return Kind::number;
  }
}

bool Value::is(std::string_view text) const {
  return is_string() && decodes_to(escaped(), text);
}

std::string Value::string() const {
  return unescape(escaped());
}

std::string Value::compact() const {
  std::string text;
  append_compact(text, raw());
  return text;
}

std::optional<std::int64_t> Value::integer() const {
  return is_number() ? read_number<std::int64_t>(raw()) : std::nullopt;
}

std::optional<double> Value::number() const {
  return is_number() ? read_number<double>(raw()) : std::nullopt;
}

std::string Value::key() const {
  return unescape(escaped_key());
}

std::string_view Value::escaped_key() const {
  if (tape_ == nullptr || node().key == 0) {
    return {};
  }
  // Only a colon and white space lie between the key's closing quote and the value.
  std::uint32_t end = node().begin - 2;
  while (source()[end] != '"') {
    --end;
  }
  return {source() + node().key, end - node().key};
}

Value Value::operator[](std::string_view key) const {
  Value found;
  if (is_object()) {
    for (const Value member : *this) {
      const char* const written = source() + member.node().key;
      std::size_t same = 0;
      while (same < key.size() && written[same] == key[same] && key[same] != '"' && key[same] != '\\') {
        ++same;
      }
      if (written[same] == '\\' ? decodes_to(member.escaped_key(), key)
                                : written[same] == '"' && same == key.size()) {
        found = member;
      }
    }
  }
  return found;
}

Value Value::at(std::size_t index) const {
  if (is_array()) {
    for (const Value element : *this) {
      if (index-- == 0) {
        return element;
      }
    }
  }
  return {};
}

std::size_t Value::size() const {
  return std::distance(begin(), end());
}

Document Document::part(Value inner) const {
  Document document;
  if (inner) {
    document.tape_ = tape_;
    document.root_ = inner;
  }
  return document;
}

}  // namespace weir::json
