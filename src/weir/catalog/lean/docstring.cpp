#include "weir/catalog/lean/docstring.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view sphinx_mark = ":param ";

std::size_t indent_of(std::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

bool is_underline(std::string_view line) {
  return line.starts_with("---") && line.find_first_not_of('-') == std::string_view::npos;
}

/// What a line is a heading for; empty if it is none.
std::string_view title_of(Lines lines) {
  const std::string_view line = trim(lines.front());
  for (const std::string_view colon : {":", "："}) {
    if (line.ends_with(colon)) {
      return line.substr(0, line.size() - colon.size());
    }
  }
  return lines.size() > 1 && is_underline(trim(lines[1])) ? line : "";
}

bool is_type(std::string_view text) {
  return is_one_of(text.substr(0, text.find_first_of(",[")), {"str", "int", "float", "bool", "list", "dict"});
}

struct Entry {
  std::string name;
  std::string text;
  std::size_t lines = 1;
};

/// `name: text`, `name (type): text`, `:param name: text`, or `name : type` with its text below.
std::optional<Entry> entry_at(Lines lines) {
  std::string_view line = trim(lines.front());
  for (const std::string_view mark : {sphinx_mark, std::string_view("- ")}) {
    line.remove_prefix(line.starts_with(mark) ? mark.size() : 0);
  }
  const std::size_t colon = std::min(line.find(':'), line.find("："));
  if (colon == std::string_view::npos) {
    return std::nullopt;
  }
  const std::string_view label = line.substr(0, colon);
  std::string_view type = label.substr(std::min(label.find('('), colon));
  std::string_view text = trim(line.substr(colon + (line[colon] == ':' ? 1 : std::string_view("：").size())));
  const auto below = lines.subspan(1);
  const auto end = std::ranges::find_if(below, [&lines](std::string_view next) {
    return trim(next).empty() || indent_of(next) <= indent_of(lines.front());
  });
  if (type.empty() && (is_type(text) || (label.ends_with(' ') && end != below.begin()))) {
    type = std::exchange(text, "");
  }
  Entry entry{std::string(trim(label.substr(0, label.find('(')))), std::string(text)};
  for (const std::string_view next : Lines(below.begin(), end)) {
    entry.text.append("\n").append(trim(next));
    ++entry.lines;
  }
  // The schema has the type, but seldom the literals in it.
  if (type.find_first_of("'\"0123456789") != std::string_view::npos) {
    entry.text.append("\n").append(type);
  }
  entry.text = std::string(trim(entry.text));
  return entry;
}

bool introduces_parameters(std::string_view title) {
  return is_one_of(to_lower(title), {"args", "arguments", "parameters", "params", "keyword args",
                                     "keyword arguments", "参数", "参数说明"});
}

struct Parted {
  std::string prose;
  /// By parameter.
  std::unordered_map<std::string, std::string> moved;
};

Parted parted(std::string_view docstring, json::Value properties) {
  std::unordered_map<std::string, json::Value> declared;
  for (const json::Value property : properties) {
    declared.emplace(property.key(), property);
  }
  const std::vector<std::string_view> lines = split(docstring, '\n');
  Parted parts;
  bool is_in_section = false;
  // It is written only if something stays under it.
  std::string heading;
  const auto keep = [&](std::string_view line) {
    parts.prose += fmt::format("{}{}\n", std::exchange(heading, ""), line);
  };
  for (Lines rest = lines; !rest.empty();) {
    const std::string_view line = trim(rest.front());
    const auto entry = is_in_section || line.starts_with(sphinx_mark) ? entry_at(rest) : std::nullopt;
    if (entry && declared.contains(entry->name)) {
      const json::Value schema = declared.at(entry->name);
      if (!schema.is_object() || schema["description"] ||
          !parts.moved.emplace(entry->name, entry->text).second) {
        keep(fmt::format("{}: {}", entry->name, entry->text));
      }
      rest = rest.subspan(entry->lines);
      continue;
    }
    const std::string_view title = title_of(rest);
    if (!title.empty() || line.empty()) {
      is_in_section = line.empty() ? is_in_section : introduces_parameters(title);
      heading.clear();
    }
    if (introduces_parameters(title)) {
      heading = fmt::format("{}:\n", title);
    } else if (!is_in_section || !is_underline(line)) {
      keep(line);
    }
    rest = rest.subspan(1);
  }
  return parts;
}

}  // namespace

Tool with_docstring_in_schema(Tool tool) {
  const json::Value properties = schema_of(tool)["properties"];
  if (tool.description || !properties.is_object()) {
    return tool;
  }
  const auto [prose, moved] = parted(description_of(tool), properties);
  if (moved.empty()) {
    return tool;
  }
  json::Object described;
  for (const json::Value property : properties) {
    const auto text = moved.find(property.key());
    described.add(property.key(), text == moved.end()
                                      ? json::Item(property)
                                      : json::Item(json::Object(property).set("description", text->second)));
  }
  tool.definition = json::Object(tool.definition.root())
                        .set("description", prose)
                        .set("inputSchema", json::Object(schema_of(tool)).set("properties", described))
                        .document();
  return tool;
}

}  // namespace weir::catalog
