// Made-up servers, and ways to look at a catalog as a host would.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/catalog/catalog.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {

using Strings = std::vector<std::string>;

constexpr std::string_view read_only = R"({"annotations":{"readOnlyHint":true}})";
constexpr std::string_view non_destructive = R"({"annotations":{"destructiveHint":false}})";
constexpr std::string_view no_parameters = R"({"type":"object","properties":{}})";

inline json::Document parsed(std::string_view text) {
  return json::Document::of(std::string(text));
}

/// `members` is an object of any others.
inline std::string tool(std::string_view name, std::string_view description = "Does it.",
                        std::string_view schema = no_parameters, std::string_view members = "{}") {
  return json::Object(parsed(members).root())
      .set("name", name)
      .set("description", description)
      .set("inputSchema", parsed(schema))
      .text();
}

/// An object schema whose `properties` are given; `required` is a JSON array.
inline std::string takes(std::string_view properties, std::string_view required = "[]") {
  return fmt::format(R"({{"type":"object","properties":{},"required":{}}})", properties, required);
}

inline Source server(std::string name, const Strings& tools) {
  return {.server = std::move(name), .tools = parsed('[' + join(tools, ",") + ']')};
}

inline Catalog wrapped(const Strings& tools, Mode mode = Mode::full, Options options = {}) {
  options.mode = mode;
  options.single_server = true;
  return Catalog({server("shop", tools)}, std::move(options));
}

inline Strings listed_names(const Catalog& catalog, std::size_t phase = 0) {
  Strings names;
  const json::Document list = parsed(catalog.list(phase));
  for (const json::Value definition : list.root()) {
    names.push_back(definition["name"].string());
  }
  return names;
}

/// Its root is absent if the tool is not listed.
inline json::Document listed(const Catalog& catalog, std::string_view name) {
  const json::Document list = parsed(catalog.list());
  for (const json::Value definition : list.root()) {
    if (definition["name"].is(name)) {
      return list.part(definition);
    }
  }
  return {};
}

/// `server/tool arguments` for a call that is forwarded; otherwise the text that the caller gets.
inline std::string call(const Catalog& catalog, std::string_view name, std::string_view arguments = "{}") {
  const Route route = catalog.route(name, parsed(arguments));
  if (const auto* forward = std::get_if<Forward>(&route)) {
    return fmt::format("{}/{} {}", forward->tool->server, forward->tool->original_name,
                       forward->arguments.root().raw());
  }
  if (const auto* lines = std::get_if<Lines>(&route)) {
    return lines->text;
  }
  const auto* refusal = std::get_if<Refusal>(&route);
  return refusal != nullptr ? refusal->text : std::get<UnknownTool>(route).message;
}

inline std::string first_line(std::string_view text) {
  return std::string(text.substr(0, text.find('\n')));
}

/// One member of each line.
inline Strings column(std::string_view lines, std::string_view member) {
  Strings values;
  for (const std::string_view line : split(trim(lines), '\n')) {
    values.push_back(parsed(line)[member].string());
  }
  return values;
}

/// Servers of ordinary, wordy tools on five nouns each.
inline std::vector<Source> many_servers(std::size_t count) {
  std::vector<Source> sources;
  for (std::size_t i = 0; i < count; ++i) {
    Strings tools;
    for (const std::string_view noun : {"kettle", "ladle", "saucer", "teapot", "whisk"}) {
      for (const std::string_view verb : {"get", "list", "find", "create", "update"}) {
        const bool reads = verb != "create" && verb != "update";
        tools.push_back(tool(
            fmt::format("{}_{}", verb, noun),
            fmt::format(
                "Will {0} a {1} in the pantry. It has been a favourite of cooks for generations, who praise "
                "its smooth and dependable handling of every {1} that comes their way, large or small.",
                verb, noun),
            takes(
                R"({"pantry":{"type":"string","description":"Slug of the pantry"},"shelf":{"type":"integer"},
                     "colour":{"type":"string","enum":["red","green","blue"]}})",
                R"(["pantry"])"),
            reads ? read_only : non_destructive));
      }
    }
    sources.push_back(server(fmt::format("store{}", i), tools));
  }
  return sources;
}

}  // namespace weir::catalog
