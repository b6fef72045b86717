#include "weir/gateway/greeting.hpp"

#include <algorithm>

#include "weir/async/wait.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::gateway {
namespace {

using protocol::Era;
using protocol::Greeting;
using protocol::modern::apps_extension;
using protocol::modern::tasks_extension;

/// Within the shortest start-up limit of any host. Only the instructions suffer from answering early.
constexpr async::Duration patience = std::chrono::milliseconds(2500);

/// The two eras' tasks are incompatible, so they pass only between a host and a server of one era.
json::Object relayed_capabilities(const Greeting& server, Era host) {
  json::Object capabilities(server.capabilities.root());
  if (host != Era::legacy || server.era != Era::legacy) {
    capabilities.erase("tasks");
  }
  if ((host != Era::modern || server.era != Era::modern) && server.capabilities["extensions"]) {
    capabilities.set("extensions", json::Object(server.capabilities["extensions"]).erase(tasks_extension));
  }
  return capabilities;
}

Greeting wrapped_greeting(const Context& context, Greeting greeting) {
  json::Object capabilities = relayed_capabilities(greeting, context.era());
  if (!context.services.only_relays(context.catalog_key.toolset)) {
    capabilities.set("tools", json::Object(greeting.capabilities["tools"]).set("listChanged", true));
  }
  if (const json::Document relayed = capabilities.document();
      relayed["tasks"] && context.services.hosts == Hosts::authenticated) {
    // The server's list may hold other callers' tasks.
    capabilities.set("tasks", json::Object(relayed["tasks"]).erase("list"));
  }
  greeting.capabilities = capabilities.document();
  greeting.info = greeting.info["name"].is_string() ? greeting.info : protocol::own_info();
  return greeting;
}

json::Document merged_capabilities(const Context& context) {
  std::vector<json::Document> offers;
  for (const auto& server : context.fleet.servers()) {
    if (const auto& greeting = server->listing().greeting) {
      offers.push_back(relayed_capabilities(*greeting, context.era()).document());
    }
  }
  // A server that is still starting may turn out to offer anything.
  const auto may_offer = [&](std::string_view name) {
    return !context.fleet.listed().is_set() ||
           std::ranges::any_of(offers, [&](const json::Document& offer) { return bool(offer[name]); });
  };
  const json::Object changing = json::Object().add("listChanged", true);
  json::Object capabilities;
  for (const auto& [name, settings] : {std::pair{"prompts", changing},
                                       {"resources", json::Object(changing).add("subscribe", true)},
                                       {"logging", {}},
                                       {"completions", {}}}) {
    if (may_offer(name)) {
      capabilities.add(name, settings);
    }
  }
  json::Object extensions;
  for (const json::Document& offer : offers) {
    for (const std::string_view name : {apps_extension, tasks_extension}) {
      if (offer["extensions"][name]) {
        extensions.set(name, offer["extensions"][name]);
      }
    }
    if (offer["tasks"]) {
      capabilities.set("tasks", json::Object(offer["tasks"]).erase("list"));
    }
  }
  capabilities.add("tools", changing);
  return (extensions.empty() ? capabilities : capabilities.add("extensions", extensions)).document();
}

}  // namespace

async::Task<tl::expected<Greeting, protocol::Reply>> greet(const Context& context) {
  if (!context.services.wraps_one()) {
    co_await async::wait_for(context.services.loop, context.fleet.listed(), patience);
    co_return Greeting{.info = protocol::own_info(),
                       .capabilities = merged_capabilities(context),
                       .instructions = context.fleet.catalog(context.catalog_key).instructions()};
  }
  upstream::Server& server = *context.fleet.servers().front();
  if (server.greeted().is_set() && !server.listing().greeting) {
    co_await server.refresh(upstream::tool_list);
  }
  co_await server.greeted();
  if (!server.listing().greeting) {
    co_return tl::unexpected(server.unavailable(server.listing().failure));
  }
  Greeting greeting = *server.listing().greeting;
  if (context.services.config.catalog.mode == catalog::Mode::search) {
    // The instructions share the list's budget.
    co_await async::wait_for(context.services.loop, context.fleet.listed(), patience);
    greeting.instructions = context.fleet.catalog(context.catalog_key).instructions();
  }
  co_return wrapped_greeting(context, std::move(greeting));
}

}  // namespace weir::gateway
