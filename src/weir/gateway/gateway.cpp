#include "weir/gateway/gateway.hpp"

#include <algorithm>

#include "weir/async/wait.hpp"

namespace weir::gateway {

std::shared_ptr<Tenant> Gateway::tenant(const std::string& caller) {
  Entry& entry = tenants_[caller];
  if (!entry.tenant) {
    entry.tenant = std::make_shared<Tenant>(services_, caller);
  }
  entry.last_used = std::chrono::steady_clock::now();
  return entry.tenant;
}

void Gateway::dismiss_idle_callers(std::chrono::seconds limit) {
  const auto now = std::chrono::steady_clock::now();
  for (auto next = tenants_.begin(); next != tenants_.end();) {
    const auto current = next++;
    Entry& entry = current->second;
    if (entry.tenant.use_count() > 1 ||
        std::ranges::any_of(entry.tenant->all_servers(), &upstream::Server::has_parked_calls)) {
      entry.last_used = now;
    } else if (now - entry.last_used >= limit) {
      services_.loop.spawn(dismiss(tenants_.extract(current).mapped().tenant));
    }
  }
}

async::Task<> Gateway::close() {
  std::vector<async::Task<>> closing;
  closing.reserve(tenants_.size());
  for (const auto& [caller, entry] : tenants_) {
    closing.push_back(dismiss(entry.tenant));
  }
  co_await async::start_all(services_.loop, std::move(closing));
}

async::Task<> Gateway::dismiss(std::shared_ptr<Tenant> tenant) {
  std::vector<async::Task<>> closing;
  for (const auto& server : tenant->all_servers()) {
    closing.push_back(server->close());
  }
  co_await async::start_all(services_.loop, std::move(closing));
}

}  // namespace weir::gateway
