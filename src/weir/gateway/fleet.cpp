#include "weir/gateway/fleet.hpp"

#include <algorithm>

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/gateway/warm_up.hpp"

namespace weir::gateway {
namespace {

constexpr auto retry_interval = std::chrono::seconds(10);

bool is_same(const catalog::Source& a, const catalog::Source& b) {
  return a.tools.root().raw() == b.tools.root().raw() && a.instructions == b.instructions &&
         a.failure == b.failure;
}

}  // namespace

CatalogKey configured_key(const config::Config& config) {
  const auto profile = config.profiles.find(config.host);
  return {.toolset = config.toolset, .host_searches = profile && (*profile)->has_tool_search};
}

catalog::Options catalog_options(const config::Config& config, const CatalogKey& key) {
  catalog::Options options = config.catalog;
  options.host_searches = key.host_searches;
  if (!key.toolset.empty()) {
    options.toolset = config.toolsets.at(key.toolset);
  }
  for (const config::Server& server : config.servers) {
    options.server_filters[server.name] = server.filter;
  }
  if (config.transparent) {
    options.mode = catalog::Mode::full;
    options.overrides = {{.tool = "*", .exempt = true}};
  } else {
    options.extra_definitions.emplace_back(results::read_tool_definition());
  }
  return options;
}

Fleet::Fleet(Services& services, const std::string& caller, Servers servers)
    : services_(services), servers_(std::move(servers)) {
  std::vector<async::Task<>> warming;
  warming.reserve(servers_.size());
  for (const auto& server : servers_) {
    warming.push_back(warm_up(services, caller, server));
  }
  listed_ = async::start_all(services.loop, std::move(warming));
}

std::shared_ptr<upstream::Server> Fleet::find(std::string_view name) const {
  const auto found = std::ranges::find(servers_, name, &upstream::Server::name);
  return found != servers_.end() ? *found : nullptr;
}

catalog::Catalog Fleet::catalog(const CatalogKey& key, bool shown) {
  auto found = views_.find(key);
  if (found == views_.end()) {
    found = views_.emplace(key, build(key)).first;
  }
  found->second.shown |= shown;
  return found->second.catalog;
}

bool Fleet::review() {
  const auto now = sources();
  std::erase_if(views_, [&](const auto& entry) {
    return !entry.second.shown && !std::ranges::equal(entry.second.sources, now, is_same);
  });
  bool changed = false;
  for (auto& [key, view] : views_) {
    if (!std::ranges::equal(view.sources, now, is_same)) {
      const View before = std::exchange(view, build(key));
      view.shown = true;
      changed |= view.catalog.list() != before.catalog.list();
    }
  }
  return changed;
}

void Fleet::retry_failed() {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_retry_ < retry_interval) {
    return;
  }
  last_retry_ = now;
  for (const auto& server : servers_) {
    if (!server->listing().failure.empty()) {
      services_.loop.spawn(server->refresh(upstream::tool_list));
    }
  }
}

std::vector<catalog::Source> Fleet::sources() const {
  std::vector<catalog::Source> sources;
  for (const auto& server : servers_) {
    const upstream::Listing& listing = server->listing();
    const json::Document tools = listing.list(upstream::tool_list);
    // Tools that were listed once stay listed: a call gives the cause, and the list stays stable.
    sources.push_back({.server = server->name(),
                       .tools = tools,
                       .instructions = listing.greeting ? listing.greeting->instructions : "",
                       .failure = tools.root() ? "" : listing.failure});
  }
  return sources;
}

Fleet::View Fleet::build(const CatalogKey& key) const {
  View view{.sources = sources(), .catalog = {sources(), catalog_options(services_.config, key)}};
  if (listed_.is_set()) {
    for (const std::string& warning : view.catalog.warnings()) {
      log_line(warning);
    }
  }
  return view;
}

}  // namespace weir::gateway
