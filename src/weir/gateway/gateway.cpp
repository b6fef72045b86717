#include "weir/gateway/gateway.hpp"

#include "weir/async/wait.hpp"

namespace weir::gateway {

std::shared_ptr<Tenant> Gateway::tenant(const std::string& caller) {
  auto& tenant = tenants_[caller];
  if (!tenant) {
    tenant = std::make_shared<Tenant>(services_, caller);
  }
  return tenant;
}

async::Task<> Gateway::close() {
  std::vector<async::Task<>> closing;
  for (const auto& [caller, tenant] : tenants_) {
    for (const auto& server : tenant->all_servers()) {
      closing.push_back(server->close());
    }
  }
  co_await async::start_all(services_.loop, std::move(closing));
}

}  // namespace weir::gateway
