// Keeps a server telling weir of changes, across eras and restarts: by `resources/subscribe` on a legacy
// connection, and by one open `subscriptions/listen` on a modern one.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "weir/upstream/connection.hpp"

namespace weir::upstream {

class Watch {
public:
  Watch(async::Loop& loop, protocol::Client client) : loop_(loop), client_(std::move(client)) {}

  /// Renews every subscription on a new connection.
  async::Task<> attach(std::shared_ptr<Connection> connection, json::Document capabilities);
  void on_acknowledged() { acknowledged_.set(true); }

  /// Counted, since several hosts may watch one resource. Both need an attached connection.
  async::Task<protocol::Reply> subscribe(std::string uri);
  async::Task<> unsubscribe(std::string uri);

private:
  async::Task<Answer> tell(std::string method, std::string uri);
  async::Task<> listen();
  async::Task<> keep_listening(std::shared_ptr<Exchange> stream, Request request);

  async::Loop& loop_;
  protocol::Client client_;
  std::weak_ptr<Connection> connection_;
  json::Document capabilities_;
  std::map<std::string, std::size_t> uris_;
  Cancellation stream_;
  async::Promise<bool> acknowledged_;
};

}  // namespace weir::upstream
