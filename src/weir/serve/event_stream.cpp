#include "weir/serve/event_stream.hpp"

#include <algorithm>
#include <charconv>

namespace weir::serve {
namespace {

constexpr async::Duration heartbeat_interval = std::chrono::seconds(15);
constexpr std::size_t max_kept_events = 64;
/// The last event is kept whatever its size, since it may be the reply.
constexpr std::size_t max_kept_bytes = std::size_t{256} << 10U;

}  // namespace

std::optional<EventId> EventId::parse(std::string_view text) {
  EventId id;
  const char* last = text.data() + text.size();
  const char* dash = std::from_chars(text.data(), last, id.stream).ptr;
  if (dash == last || *dash != '-' || std::from_chars(dash + 1, last, id.event).ptr != last) {
    return std::nullopt;
  }
  return id;
}

void EventStream::attach(std::shared_ptr<http::Exchange> exchange, http::Headers headers) {
  detach();
  exchange_ = std::move(exchange);
  headers_ = std::move(headers);
  keep_alive();
}

async::Task<> EventStream::resume(std::shared_ptr<http::Exchange> exchange,
                                  std::optional<std::size_t> last_seen) {
  carried_ = std::clamp(last_seen.value_or(carried_), sent_ - kept_.size(), sent_);
  if (has_ended_ && carried_ == sent_) {
    // This status tells a host not to connect again.
    co_return exchange->reply(204);
  }
  attach(exchange, {});
  begin();
  for (; carried_ < sent_; ++carried_) {
    exchange->write(kept_[kept_.size() - (sent_ - carried_)]);
  }
  if (!has_ended_) {
    const async::Promise<bool> detached = detached_;
    exchange->disconnected().then([detached](bool /*gone*/) { detached.set(true); });
    co_await detached;
  }
  if (exchange_ == exchange) {
    detach();
  }
}

void EventStream::send(std::string_view message) {
  std::string event = fmt::format("{}event: message\ndata: {}\n\n", id_line(++sent_), message);
  if (number_) {
    kept_bytes_ += kept_.emplace_back(event).size();
  }
  while (kept_.size() > max_kept_events || (kept_.size() > 1 && kept_bytes_ > max_kept_bytes)) {
    kept_bytes_ -= kept_.front().size();
    kept_.pop_front();
  }
  if (exchange_) {
    begin();
    exchange_->write(std::move(event));
    carried_ = sent_;
  }
}

void EventStream::end() {
  has_ended_ = true;
  detach();
}

void EventStream::begin() {
  if (exchange_->has_begun()) {
    return;
  }
  has_begun_ = true;
  headers_.insert(
      headers_.end(),
      {{"Content-Type", "text/event-stream"}, {"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}});
  exchange_->begin(200, std::move(headers_));
  if (primes_) {
    exchange_->write(id_line(carried_) + "data: \n\n");
  }
}

void EventStream::keep_alive() {
  heartbeat_ = loop_.after(heartbeat_interval, [this] {
    begin();
    exchange_->write(":\n\n");
    keep_alive();
  });
}

void EventStream::detach() {
  exchange_.reset();
  heartbeat_ = {};
  std::exchange(detached_, {}).set(true);
}

std::string EventStream::id_line(std::size_t event) const {
  return number_ ? fmt::format("id: {}-{}\n", *number_, event) : "";
}

}  // namespace weir::serve
