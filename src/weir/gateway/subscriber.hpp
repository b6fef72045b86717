// A host that wants to hear of changes. As it stands it is a whole legacy session; see also listen.hpp.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

constexpr std::size_t max_subscriptions = 10000;
constexpr std::string_view resource_updated = "notifications/resources/updated";
constexpr std::string_view task_changed = "notifications/tasks";

class Subscriber : public HostExchange {
public:
  using HostExchange::HostExchange;

  void notify(const upstream::Request& notification) final;

  async::Task<protocol::Reply> subscribe(const Context& context, std::string uri);
  void unsubscribe(async::Loop& loop, const std::string& uri);
  void unsubscribe_all(async::Loop& loop);

private:
  struct Subscription {
    std::shared_ptr<upstream::Server> server;
    /// As that server knows it.
    std::string uri;
  };

  /// Gets everything but updates of resources that the host has not subscribed to.
  virtual void pass_on(const upstream::Request& notification);

  std::map<std::string, Subscription> subscriptions_;
};

}  // namespace weir::gateway
