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
  std::shared_ptr<Tenant> tenant(const std::string& caller);

  /// Ends every server.
  async::Task<> close();

private:
  Services services_;
  std::map<std::string, std::shared_ptr<Tenant>> tenants_;
};

}  // namespace weir::gateway
