// Everything that belongs to one caller: its servers, the hosts that listen to them, and its tasks.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weir/gateway/fleet.hpp"

namespace weir::gateway {

/// Where a task runs, and how to shape its result.
struct TaskOrigin {
  std::shared_ptr<upstream::Server> server;
  std::optional<results::Call> call;
};

class Tenant final : public upstream::Audience {
public:
  Tenant(Services& services, std::string caller) : services_(services), caller_(std::move(caller)) {}

  const std::string& caller() const { return caller_; }

  /// A legacy server learns its host's capabilities once, so hosts that differ in them get their own.
  Fleet& fleet_for(const protocol::Client& client);
  Servers all_servers() const;

  /// The host gets what servers send outside any request, for as long as it lives.
  void add_host(const std::shared_ptr<upstream::Exchange>& host);

  void remember_task(const std::string& id, TaskOrigin origin);
  std::optional<TaskOrigin> find_task(const std::string& id) const;

  void notify(const upstream::Request& notification) override;
  async::Task<protocol::Reply> ask(upstream::Request question, upstream::Cancellation withdrawn) override;
  void on_listing_changed(const upstream::Server& server) override;

private:
  void tell_hosts(const upstream::Request& notification);
  std::shared_ptr<upstream::Server> stateless_server(const config::Server& server) const;

  Services& services_;
  std::string caller_;
  std::map<std::string, Fleet> fleets_;
  std::vector<std::weak_ptr<upstream::Exchange>> hosts_;
  std::map<std::string, TaskOrigin> tasks_;
  /// Oldest first.
  std::deque<std::string> task_ids_;
};

}  // namespace weir::gateway
