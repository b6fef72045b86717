// Keeps a server telling weir of changes, across eras and restarts: by `resources/subscribe` on a legacy
// connection, and by one open `subscriptions/listen` on a modern one.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "weir/upstream/connection.hpp"

namespace weir::upstream {

class Watch {
public:
  Watch(async::Loop& loop, protocol::Client client);

  /// Renews every subscription on a new connection.
  async::Task<> attach(std::shared_ptr<Connection> connection, json::Document capabilities);
  void on_acknowledged(const json::Document& params);

  /// Counted, since several hosts may watch one resource. Both need an attached connection.
  async::Task<protocol::Reply> subscribe(std::string uri);
  async::Task<> unsubscribe(std::string uri);
  /// The same for a task's status. False unless the server agrees to announce it.
  async::Task<bool> follow_task(std::string id);
  async::Task<> drop_task(std::string id);

private:
  async::Task<Answer> tell(std::string method, std::string uri);
  async::Task<> listen();
  async::Task<> replace_stream();
  async::Task<> keep_listening(std::shared_ptr<Exchange> stream, Request request);

  async::Loop& loop_;
  protocol::Client client_;
  std::weak_ptr<Connection> connection_;
  json::Document capabilities_;
  std::map<std::string, std::size_t> uris_;
  std::map<std::string, std::size_t> tasks_;
  std::set<std::string> accepted_tasks_;
  /// Set when the latest stream has been opened. While that has not begun, further changes join it.
  async::Promise<bool> renewed_;
  bool is_renewal_due_ = false;
  Cancellation stream_;
  async::Promise<bool> acknowledged_;
};

}  // namespace weir::upstream
