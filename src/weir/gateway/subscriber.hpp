// A host that wants to hear of changes: a whole legacy session, or one `subscriptions/listen`.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

class Subscriber final : public HostExchange {
public:
  using HostExchange::HostExchange;

  /// Serves `subscriptions/listen` until it is cancelled or `closing` is set.
  static async::Task<protocol::Reply> listen(const Context& context, std::string id, json::Document params,
                                             async::Promise<bool> closing);

  void notify(const upstream::Request& notification) override;

  async::Task<protocol::Reply> subscribe(const Context& context, std::string uri);
  void unsubscribe(async::Loop& loop, const std::string& uri);
  void unsubscribe_all(async::Loop& loop);

private:
  struct Subscription {
    std::shared_ptr<upstream::Server> server;
    /// As that server knows it.
    std::string uri;
  };

  bool wants(const upstream::Request& notification) const;

  /// For a modern host: the JSON text of its request's id, and the filter that was acknowledged.
  std::string id_;
  json::Document filter_;
  std::map<std::string, Subscription> subscriptions_;
};

}  // namespace weir::gateway
