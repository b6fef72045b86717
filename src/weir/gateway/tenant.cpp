#include "weir/gateway/tenant.hpp"

#include <algorithm>
#include <ranges>

#include "weir/gateway/identity.hpp"
#include "weir/gateway/warm_up.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::gateway {
namespace {

using protocol::Era;

constexpr std::size_t remembered_tasks = 1000;
constexpr std::string_view tools_changed = "notifications/tools/list_changed";

upstream::Roots roots_for(const config::Server& server, Hosts hosts) {
  // Servers take roots as permission, so a caller could open any folder of this machine.
  if (hosts == Hosts::authenticated && std::holds_alternative<transport::Command>(server.endpoint)) {
    return upstream::Roots::never;
  }
  // Outside a call, one host's roots would stand for all that share the server.
  return hosts == Hosts::one ? upstream::Roots::always : upstream::Roots::during_calls;
}

}  // namespace

Fleet& Tenant::fleet_for(const protocol::Client& client) {
  const std::string kind = std::string(client.revision) + abilities_of(client);
  if (const auto found = fleets_.find(kind); found != fleets_.end()) {
    return found->second;
  }
  Servers servers;
  for (const config::Server& server : services_.config.servers) {
    auto shared = client.era() == Era::modern ? stateless_server(server) : nullptr;
    servers.push_back(shared ? shared
                             : std::make_shared<upstream::Server>(services_.loop, server, client, *this,
                                                                  roots_for(server, services_.hosts)));
  }
  return fleets_.try_emplace(kind, services_, caller_, std::move(servers)).first->second;
}

/// A modern server is told the capabilities with each request, so one serves every kind of host.
std::shared_ptr<upstream::Server> Tenant::stateless_server(const config::Server& server) const {
  for (const auto& [kind, fleet] : fleets_) {
    if (auto running = fleet.find(server.name);
        running->is_running() && running->listing().greeting->era == Era::modern) {
      return running;
    }
  }
  return nullptr;
}

Servers Tenant::all_servers() const {
  Servers all;
  for (const auto& [kind, fleet] : fleets_) {
    std::ranges::copy_if(fleet.servers(), std::back_inserter(all),
                         [&](const auto& server) { return std::ranges::count(all, server) == 0; });
  }
  return all;
}

void Tenant::add_host(const std::shared_ptr<upstream::Exchange>& host) {
  std::erase_if(hosts_, [](const auto& weak) { return weak.expired(); });
  hosts_.push_back(host);
}

void Tenant::remember_task(const std::string& id, TaskOrigin origin) {
  if (tasks_.insert_or_assign(id, std::move(origin)).second) {
    task_ids_.push_back(id);
  }
  if (task_ids_.size() > remembered_tasks) {
    tasks_.erase(task_ids_.front());
    task_ids_.pop_front();
  }
}

std::optional<TaskOrigin> Tenant::find_task(const std::string& id) const {
  const auto found = tasks_.find(id);
  return found != tasks_.end() ? std::optional(found->second) : std::nullopt;
}

void Tenant::notify(const upstream::Request& notification) {
  // Otherwise hosts hear of it only if weir's own list turns out to differ.
  if (notification.method != tools_changed || services_.only_relays({})) {
    tell_hosts(notification);
  }
}

async::Task<protocol::Reply> Tenant::ask(upstream::Request question, upstream::Cancellation withdrawn) {
  for (const auto& weak : std::views::reverse(hosts_)) {
    if (const auto host = weak.lock();
        host && host->takes_questions() && host->client.can_answer(question.method, question.params.root())) {
      co_return co_await host->ask(std::move(question), withdrawn);
    }
  }
  co_return upstream::Exchange::refusal(question);
}

void Tenant::on_listing_changed(const upstream::Server& server) {
  if (server.is_running() && server.listing().failure.empty() && !services_.only_relays({})) {
    services_.loop.spawn(save_listing(services_, caller_, server));
  }
  bool changed = false;
  for (auto& [kind, fleet] : fleets_) {
    changed |= fleet.review();
  }
  if (changed) {
    tell_hosts({std::string(tools_changed), {}});
  }
}

void Tenant::tell_hosts(const upstream::Request& notification) {
  for (const auto& weak : std::vector(hosts_)) {
    if (const auto host = weak.lock()) {
      host->notify(notification);
    }
  }
}

}  // namespace weir::gateway
