// The gateway's messages as HTTP responses.
#pragma once

#include <memory>

#include "weir/gateway/outlet.hpp"
#include "weir/serve/event_stream.hpp"

namespace weir::serve {

/// As it stands, for a legacy session's messages outside any request.
class StreamOutlet : public gateway::Outlet {
public:
  explicit StreamOutlet(std::shared_ptr<EventStream> stream) : stream_(std::move(stream)) {}

  void send(std::string message) override { stream_->send(message); }
  bool is_congested() const override { return stream_->is_congested(); }
  void finish(std::optional<gateway::Response> /*response*/) override {}

protected:
  EventStream& stream() const { return *stream_; }

private:
  std::shared_ptr<EventStream> stream_;
};

/// The response to a POST: plain JSON if the reply is all there is, since a status cannot be taken back
/// once a stream has begun.
class PostOutlet final : public StreamOutlet {
public:
  PostOutlet(std::shared_ptr<EventStream> events, std::shared_ptr<http::Exchange> exchange, protocol::Era era,
             http::Headers headers = {});

  void finish(std::optional<gateway::Response> response) override;

  /// Set at the end, to the reply's error code if it has one.
  async::Promise<std::optional<std::int64_t>> finished;

private:
  std::shared_ptr<http::Exchange> exchange_;
  protocol::Era era_;
  http::Headers headers_;
};

}  // namespace weir::serve
