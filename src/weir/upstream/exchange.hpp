// The host's side of one request, as a server may reach it while the request is open.
// Like all of this part, for the loop's thread only.
#pragma once

#include <string>
#include <utility>

#include "weir/async/promise.hpp"
#include "weir/async/task.hpp"
#include "weir/protocol/client.hpp"
#include "weir/protocol/message.hpp"

namespace weir::upstream {

/// A request or a notification, without what belongs to an era.
struct Request {
  std::string method;
  json::Document params;
};

/// Set, to the reason, when whoever made a request no longer wants the reply.
using Cancellation = async::Promise<std::string>;

/// As it stands it serves weir's own requests, which have no host behind them.
class Exchange {
public:
  explicit Exchange(protocol::Client declared) : client(std::move(declared)) {}
  virtual ~Exchange() = default;

  /// Progress or a log message.
  virtual void notify(const Request& /*notification*/) {}
  virtual bool takes_logs() const { return false; }

  /// Whether the server's own requests can be put to the host now.
  virtual bool takes_questions() const { return false; }
  virtual async::Task<protocol::Reply> ask(Request question, Cancellation /*withdrawn*/) {
    co_return refusal(question);
  }

  static protocol::Reply refusal(const Request& question) {
    return protocol::Reply::error(protocol::ErrorCode::method_not_found,
                                  fmt::format("the host cannot answer {} now", question.method));
  }

  protocol::Client client;
  Cancellation cancellation;
};

class Server;

/// The hosts of one caller, for what a server sends outside any request.
class Audience {
public:
  virtual ~Audience() = default;

  virtual void notify(const Request& notification) = 0;
  virtual async::Task<protocol::Reply> ask(Request question, Cancellation withdrawn) = 0;
  /// The server's `listing()` may have changed.
  virtual void on_listing_changed(const Server& server) = 0;
};

}  // namespace weir::upstream
