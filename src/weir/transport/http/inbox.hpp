// What comes from a remote server, on its way to the listener. It sees that each request ends exactly once,
// whichever stream the reply takes, and calls the listener from the loop, where that is free to do anything.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>

#include "weir/async/loop.hpp"
#include "weir/transport/channel.hpp"

namespace weir::transport::http {

class Inbox {
public:
  /// `take` is asked just before a request's end is announced, and answers whether it is still wanted.
  Inbox(async::Loop& loop, Channel::Listener& listener, std::function<bool(RequestId)> take);

  void expect(RequestId id) { expected_.insert(id); }
  void forget(RequestId id) { expected_.erase(id); }
  bool expects(RequestId id) const { return expected_.contains(id); }

  /// Delivers a message or a batch. Blank text is no message.
  async::Task<Result<>> receive(std::string text, std::optional<RequestId> during);
  /// An error that names no open request counts as the reply to `during`.
  void deliver(json::Document message, std::optional<RequestId> during);
  void fail_request(RequestId id, Failure failure);

  /// Tells the listener that the channel is closed, which ends every open request.
  void close(const Error& cause);
  /// The listener hears nothing more, not even what is on its way.
  void silence() { *listening_ = false; }

private:
  void later(std::function<void()> work);

  async::Loop& loop_;
  Channel::Listener& listener_;
  std::function<bool(RequestId)> take_;
  std::unordered_set<RequestId> expected_;
  std::shared_ptr<bool> listening_ = std::make_shared<bool>(true);
};

}  // namespace weir::transport::http
