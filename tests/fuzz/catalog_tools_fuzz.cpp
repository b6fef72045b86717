// Any JSON as a tool's schema and as its arguments, and any text as its description: every mode lists valid
// JSON, and every call gets a route.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "weir/base/utf8.hpp"
#include "weir/catalog/catalog.hpp"
#include "weir/json/build.hpp"

namespace {

using namespace weir;

/// The schema is nested in the array of tools, which the parser may then find too deep.
Result<json::Document> tools_from(const std::string& text, json::Value schema) {
  const auto property = json::Object().add("type", "string").add("description", text);
  const auto described = json::Object().add("properties", json::Object().add("id", property));
  json::Array tools;
  tools.add(json::Object().add("name", "get_cup").add("description", text).add("inputSchema", schema));
  tools.add(json::Object().add("name", "get_mug").add("inputSchema", described));
  tools.add(json::Object()
                .add("name", text)
                .add("description", text)
                .add("inputSchema", schema["properties"].at(0)));
  return json::Document::parse(tools.text());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = utf8::repair(std::string(data, data + size));
  const json::Document value = json::Document::parse(text).value_or(json::Document());
  const auto tools = tools_from(text, value.root());
  if (!tools) {
    return 0;
  }
  for (const auto mode :
       {catalog::Mode::full, catalog::Mode::lean, catalog::Mode::merged, catalog::Mode::search}) {
    const catalog::Catalog catalog({{"shop", *tools, text}}, {.mode = mode});
    const json::Document list = json::Document::of(catalog.list());
    for (const json::Value listed : list.root()) {
      if (!listed["inputSchema"]["type"].is("object")) {
        std::abort();
      }
      catalog.route(listed["name"].string(), value);
    }
    catalog.route("call_risky", json::Object().add("name", "get_cup").add("arguments", text).document());
  }
  return 0;
}
