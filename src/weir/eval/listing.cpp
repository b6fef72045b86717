#include "weir/eval/listing.hpp"

#include <algorithm>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::eval {

Listing::Listing(catalog::Catalog catalog, std::string label, std::string tools, std::string instructions)
    : catalog_(std::move(catalog)), label_(std::move(label)), instructions_(std::move(instructions)) {
  // Hosts give a model these three members, and keep the rest to themselves.
  json::Array shown;
  const auto listed = json::Document::of(std::move(tools));
  for (const json::Value tool : listed.root()) {
    shown.add(json::Object()
                  .set("name", tool["name"])
                  .set("description", tool["description"])
                  .set("inputSchema", json::Raw{tool["inputSchema"] ? tool["inputSchema"].compact()
                                                                    : R"({"type":"object"})"}));
  }
  tools_ = shown.document();
}

Listing Listing::raw(const catalog::Catalog& catalog, std::span<const catalog::Source> sources) {
  json::Array tools;
  for (const catalog::Tool& tool : catalog.tools()) {
    if (!tool.app_only) {
      tools.add(json::Object(tool.definition.root()).set("name", tool.name));
    }
  }
  std::vector<std::string> instructions;
  for (const catalog::Source& source : sources) {
    if (!source.instructions.empty()) {
      instructions.push_back(source.instructions);
    }
  }
  Listing listing(catalog, "raw", tools.text(), join(instructions, "\n\n"));
  listing.is_raw_ = true;
  return listing;
}

Listing Listing::through_weir(const catalog::Catalog& catalog, std::size_t reply_tokens) {
  Listing listing(catalog, std::string(to_string(catalog.mode())), catalog.list(), catalog.instructions());
  listing.reply_tokens_ = reply_tokens;
  return listing;
}

std::size_t Listing::tokens() const {
  return tokens::count(tools().raw()) + tokens::count(instructions_);
}

catalog::Route Listing::route(const Call& call) const {
  if (std::ranges::none_of(tools(), [&](json::Value tool) { return tool["name"].is(call.name); })) {
    return catalog::UnknownTool{};
  }
  if (is_raw_) {
    return catalog::Forward{.tool = &*std::ranges::find(catalog_.tools(), call.name, &catalog::Tool::name),
                            .arguments = call.arguments};
  }
  catalog::Route route = catalog_.route(call.name, call.arguments);
  if (auto* lines = std::get_if<catalog::Lines>(&route)) {
    lines->text.resize(tokens::prefix(lines->text, reply_tokens_).size());
  }
  return route;
}

}  // namespace weir::eval
