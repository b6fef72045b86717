// The gateway's messages as HTTP responses.
#pragma once

#include <deque>
#include <memory>

#include "weir/gateway/outlet.hpp"
#include "weir/serve/refusal.hpp"

namespace weir::serve {

/// Server-sent events on one response, with comments that keep proxies from closing it.
class EventStream {
public:
  /// Unless something is sent sooner, the response begins with the first comment.
  EventStream(async::Loop& loop, std::shared_ptr<http::Exchange> exchange, http::Headers headers);

  void begin();
  void send(std::string_view message);
  http::Exchange& exchange() const { return *exchange_; }
  const http::Headers& headers() const { return headers_; }

private:
  void keep_alive();

  async::Loop& loop_;
  std::shared_ptr<http::Exchange> exchange_;
  http::Headers headers_;
  async::Timer heartbeat_;
};

/// The response to a POST: plain JSON if the reply is all there is, since a status cannot be taken back
/// once a stream has begun.
class PostOutlet final : public gateway::Outlet {
public:
  PostOutlet(async::Loop& loop, std::shared_ptr<http::Exchange> exchange, protocol::Era era,
             http::Headers headers = {});

  void send(std::string message) override;
  void finish(std::optional<gateway::Response> response) override;

  /// Set at the end, to the reply's error code if it has one.
  async::Promise<std::optional<std::int64_t>> finished;

private:
  std::optional<EventStream> stream_;
  protocol::Era era_;
};

/// A legacy session's messages outside any request. A few wait for the host to open its GET stream.
class StandingOutlet final : public gateway::Outlet {
public:
  void send(std::string message) override;
  void finish(std::optional<gateway::Response> /*response*/) override {}

  /// Streams on this response until it is replaced, the host goes or `end` is called.
  async::Task<> serve(async::Loop& loop, std::shared_ptr<http::Exchange> exchange);
  void end() { ended_.set(true); }

private:
  std::weak_ptr<EventStream> stream_;
  async::Promise<bool> ended_;
  std::deque<std::string> waiting_;
};

}  // namespace weir::serve
