// The entry to this part: one Gateway, and a Session for each connection from a host.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "weir/gateway/tenant.hpp"

namespace weir::gateway {

/// It must outlive the loop's run.
class Gateway {
public:
  Gateway(async::Loop& loop, config::Config config) : services_(loop, std::move(config)) {}

  Services& services() { return services_; }
  /// A caller is in use while a copy of this pointer lives.
  std::shared_ptr<Tenant> tenant(const std::string& caller);
  std::size_t callers() const { return tenants_.size(); }
  bool has_caller(const std::string& caller) const { return tenants_.contains(caller); }

  /// Ends the servers of callers that have not been in use for so long.
  void dismiss_idle_callers(std::chrono::seconds limit);

  /// Ends every server.
  async::Task<> close();

private:
  struct Entry {
    std::shared_ptr<Tenant> tenant;
    std::chrono::steady_clock::time_point last_used;
  };

  async::Task<> dismiss(std::shared_ptr<Tenant> tenant);

  Services services_;
  std::map<std::string, Entry> tenants_;
};

}  // namespace weir::gateway
