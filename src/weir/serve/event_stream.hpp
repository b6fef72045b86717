// Server-sent events, with comments that keep proxies from closing the response.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "weir/serve/refusal.hpp"

namespace weir::serve {

/// What a legacy host sends back as `Last-Event-ID`.
struct EventId {
  static std::optional<EventId> parse(std::string_view text);

  std::size_t stream = 0;
  std::size_t event = 0;
};

class EventStream {
public:
  /// With a number it keeps its latest events, so that it can go on in another response when one breaks.
  /// One that `primes` opens with an event that holds only an id, which older hosts cannot read.
  explicit EventStream(async::Loop& loop, std::optional<std::size_t> number = {}, bool primes = false)
      : loop_(loop), number_(number), primes_(primes) {}

  /// Unless something is sent sooner, the response begins with the first comment.
  void attach(std::shared_ptr<http::Exchange> exchange, http::Headers headers);
  /// Sends what came after `last_seen`, or else what no response has carried, and goes on until this
  /// response is replaced, the host goes or the stream ends.
  async::Task<> resume(std::shared_ptr<http::Exchange> exchange, std::optional<std::size_t> last_seen);

  void send(std::string_view message);
  void end();

  bool has_begun() const { return has_begun_; }
  bool is_congested() const { return exchange_ && exchange_->is_congested(); }

private:
  void begin();
  void keep_alive();
  void detach();
  std::string id_line(std::size_t event) const;

  async::Loop& loop_;
  std::optional<std::size_t> number_;
  bool primes_;
  bool has_begun_ = false;
  bool has_ended_ = false;

  std::shared_ptr<http::Exchange> exchange_;
  http::Headers headers_;
  async::Timer heartbeat_;
  async::Promise<bool> detached_;

  /// Events count from 1, and the last of `kept_` is `sent_`.
  std::deque<std::string> kept_;
  std::size_t kept_bytes_ = 0;
  std::size_t sent_ = 0;
  std::size_t carried_ = 0;
};

}  // namespace weir::serve
