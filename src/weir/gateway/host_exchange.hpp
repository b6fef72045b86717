// Carries what servers send to a host: progress, logs, and their own requests.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "weir/gateway/outlet.hpp"
#include "weir/gateway/usage.hpp"
#include "weir/upstream/exchange.hpp"

namespace weir::gateway {

/// The requests that one legacy host has not answered yet.
struct Questions {
  std::int64_t last_id = 0;
  std::map<std::int64_t, async::Promise<protocol::Reply>> open;
  /// A host takes no requests before it has ended its handshake.
  async::Promise<bool> host_is_ready;
};

class HostExchange : public upstream::Exchange {
public:
  /// `questions` is null for a modern host.
  HostExchange(protocol::Client declared, std::shared_ptr<Outlet> outlet,
               std::shared_ptr<Questions> questions, json::Document progress_token = {});

  void notify(const upstream::Request& notification) override;
  bool takes_logs() const override {
    return client.era() == protocol::Era::legacy || !client.log_level.empty();
  }
  bool takes_questions() const override { return questions_ != nullptr; }
  async::Task<protocol::Reply> ask(upstream::Request question, upstream::Cancellation withdrawn) override;

  const std::shared_ptr<Outlet>& outlet() const { return outlet_; }

  Usage usage;
  /// Set when a request that would stay open for ever should end.
  async::Promise<bool> draining;

protected:
  void send(std::string_view method, const json::Document& params);

private:
  std::shared_ptr<Outlet> outlet_;
  std::shared_ptr<Questions> questions_;
  json::Document progress_token_;
  std::optional<double> last_progress_;
};

}  // namespace weir::gateway
