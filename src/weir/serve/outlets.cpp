#include "weir/serve/outlets.hpp"

namespace weir::serve {
namespace {

using protocol::ErrorCode;

constexpr async::Duration heartbeat_interval = std::chrono::seconds(15);
constexpr std::size_t max_waiting = 64;

int status_of(const gateway::Response& response, protocol::Era era) {
  const auto has = [&](ErrorCode code) { return response.error_code == static_cast<int>(code); };
  if (has(ErrorCode::invalid_request)) {
    return 400;
  }
  if (era == protocol::Era::legacy) {
    return 200;
  }
  if (has(ErrorCode::header_mismatch) || has(ErrorCode::capability_needed) ||
      has(ErrorCode::unsupported_version)) {
    return 400;
  }
  return has(ErrorCode::method_not_found) ? 404 : 200;
}

}  // namespace

EventStream::EventStream(async::Loop& loop, std::shared_ptr<http::Exchange> exchange, http::Headers headers)
    : loop_(loop), exchange_(std::move(exchange)), headers_(std::move(headers)) {
  keep_alive();
}

void EventStream::begin() {
  if (!exchange_->has_begun()) {
    http::Headers headers = headers_;
    headers.insert(
        headers.end(),
        {{"Content-Type", "text/event-stream"}, {"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}});
    exchange_->begin(200, std::move(headers));
  }
}

void EventStream::send(std::string_view message) {
  begin();
  exchange_->write(fmt::format("event: message\ndata: {}\n\n", message));
}

void EventStream::keep_alive() {
  heartbeat_ = loop_.after(heartbeat_interval, [this] {
    begin();
    exchange_->write(":\n\n");
    keep_alive();
  });
}

PostOutlet::PostOutlet(async::Loop& loop, std::shared_ptr<http::Exchange> exchange, protocol::Era era,
                       http::Headers headers)
    : stream_(std::in_place, loop, std::move(exchange), std::move(headers)), era_(era) {}

void PostOutlet::send(std::string message) {
  if (stream_) {
    stream_->send(message);
  }
}

void PostOutlet::finish(std::optional<gateway::Response> response) {
  http::Exchange& exchange = stream_->exchange();
  if (!response) {
    exchange.reply(202);
  } else if (exchange.has_begun()) {
    stream_->send(response->text);
  } else {
    reply_json(exchange, status_of(*response, era_), std::move(response->text), stream_->headers());
  }
  stream_.reset();
  finished.set(response ? response->error_code : std::nullopt);
}

void StandingOutlet::send(std::string message) {
  if (const auto stream = stream_.lock()) {
    stream->send(message);
    return;
  }
  waiting_.push_back(std::move(message));
  if (waiting_.size() > max_waiting) {
    waiting_.pop_front();
  }
}

async::Task<> StandingOutlet::serve(async::Loop& loop, std::shared_ptr<http::Exchange> exchange) {
  const async::Promise<bool> ended;
  std::exchange(ended_, ended).set(true);
  exchange->disconnected().then([ended](bool /*gone*/) { ended.set(true); });
  const auto stream = std::make_shared<EventStream>(loop, std::move(exchange), http::Headers());
  stream_ = stream;
  stream->begin();
  for (const std::string& message : std::exchange(waiting_, {})) {
    stream->send(message);
  }
  co_await ended;
}

}  // namespace weir::serve
