#include "weir/stats/measure.hpp"

#include <unordered_map>

#include "weir/catalog/definition.hpp"
#include "weir/stats/shown.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::stats {
namespace {

std::size_t definition_tokens(json::Value tool) {
  return tokens::count(catalog::model_text_of(tool));
}

/// The server of a merged tool, whose actions are its members' names; empty for one of weir's own.
std::string server_of_family(json::Value listed, const catalog::Catalog& catalog) {
  const std::string name = listed["name"].string();
  const std::string action = listed["inputSchema"]["properties"]["action"]["enum"].at(0).string();
  std::string server;
  for (const catalog::Tool& tool : catalog.tools()) {
    if ((tool.original_name == action || tool.name == action) &&
        (server.empty() || name.starts_with(tool.server))) {
      server = tool.server;
    }
  }
  return server;
}

}  // namespace

const results::Layout& layout_of(const Body& body) {
  if (body.is_error) {
    return results::error_layout;
  }
  return body.document[results::resource_layout.blocks] ? results::resource_layout
         : body.document[results::prompt_layout.blocks] ? results::prompt_layout
                                                        : results::tool_result_layout;
}

std::size_t tokens_of(const Body& body) {
  return body.tokens ? *body.tokens : shown_tokens(layout_of(body), body.document.root()).larger;
}

std::map<std::string, DefinitionTokens> tokens_of(const Listing& listing) {
  const catalog::Catalog& catalog = listing.catalog;
  const auto shown = [&](const std::string& server) {
    return server.empty() || listing.only_server.empty() ? server : listing.only_server;
  };
  std::map<std::string, DefinitionTokens> totals;
  std::unordered_map<std::string_view, const catalog::Tool*> by_name;
  for (const catalog::Tool& tool : catalog.tools()) {
    by_name.emplace(tool.name, &tool);
    totals[shown(tool.server)].original += definition_tokens(tool.definition.root());
  }
  const auto list = json::Document::of(catalog.list(listing.phase));
  for (const json::Value listed : list.root()) {
    const auto tool = by_name.find(listed["name"].string());
    totals[shown(tool != by_name.end() ? tool->second->server : server_of_family(listed, catalog))].listed +=
        definition_tokens(listed);
  }
  return totals;
}

}  // namespace weir::stats
