#include "weir/config/toml.hpp"

#include <algorithm>
#include <vector>

#include <toml++/toml.h>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"

namespace weir::config {
namespace {

void append(const toml::node& node, ConvertedToml& out);

void append_table(const toml::table& table, ConvertedToml& out) {
  std::vector<std::pair<const toml::key*, const toml::node*>> members;
  for (const auto& [key, value] : table) {
    members.emplace_back(&key, &value);
  }
  std::ranges::sort(members, [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  out.text += '{';
  for (const auto& [key, value] : members) {
    out.text += out.text.ends_with('{') ? "" : ",";
    json::append_quoted(out.text, key->str());
    out.text += ':';
    append(*value, out);
  }
  out.text += '}';
}

void append(const toml::node& node, ConvertedToml& out) {
  out.lines[out.text.size()] = node.source().begin.line;
  if (const auto* table = node.as_table()) {
    append_table(*table, out);
  } else if (const auto* array = node.as_array()) {
    out.text += '[';
    for (const toml::node& element : *array) {
      out.text += out.text.ends_with('[') ? "" : ",";
      append(element, out);
    }
    out.text += ']';
  } else if (const auto* string = node.as_string()) {
    json::append_quoted(out.text, string->get());
  } else if (const auto* integer = node.as_integer()) {
    out.text += json::Item(integer->get()).text();
  } else if (const auto* number = node.as_floating_point()) {
    out.text += json::Item(number->get()).text();
  } else if (const auto* boolean = node.as_boolean()) {
    out.text += json::Item(boolean->get()).text();
  } else {
    // No setting is a date or a time.
    out.text += "null";
  }
}

}  // namespace

Result<ConvertedToml> toml_to_json(std::string_view toml) {
  // toml++ bounds nested values, but recurses once for each part of a dotted key.
  constexpr std::ptrdiff_t most_dots = 4096;
  std::size_t number = 1;
  for (const std::string_view line : split(toml, '\n')) {
    if (std::ranges::count(line, '.') > most_dots) {
      return fail("{}: the line has more than the limit of {} dots", number, most_dots);
    }
    ++number;
  }
  try {
    ConvertedToml converted;
    append(toml::parse(toml), converted);
    return converted;
  } catch (const toml::parse_error& error) {
    return fail("{}: {}", error.source().begin.line, error.description());
  }
}

}  // namespace weir::config
