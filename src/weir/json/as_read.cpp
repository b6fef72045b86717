#include "weir/json/as_read.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"

namespace weir::json {
namespace {

void append_as_read(std::string& out, Value value) {
  if (!contains(value.raw(), "\\")) {
    append_compact(out, value.raw());
  } else if (value.is_string()) {
    append_quoted(out, value.string());
  } else {
    char before = value.is_array() ? '[' : '{';
    for (const Value inner : value) {
      out += std::exchange(before, ',');
      if (value.is_object()) {
        out += quote(inner.key()) + ':';
      }
      append_as_read(out, inner);
    }
    out += value.is_array() ? ']' : '}';
  }
}

}  // namespace

std::string as_read(Value value) {
  std::string text;
  append_as_read(text, value);
  return text;
}

}  // namespace weir::json
