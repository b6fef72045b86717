#include "weir/transport/http/event_reader.hpp"

#include <utility>

#include "weir/transport/channel.hpp"

namespace weir::transport::http {

bool is_event_stream(const Head& head) {
  return head.succeeded() && media_type(head.headers) == "text/event-stream";
}

EventReader::EventReader(Stream& stream, StreamPosition position)
    : stream_(stream), parser_(max_message_bytes, std::move(position)) {}

async::Task<Result<std::optional<Event>>> EventReader::next() {
  while (taken_ == events_.size()) {
    const auto bytes = co_await stream_.read();
    if (!bytes) {
      co_return fail(bytes.error());
    }
    if (bytes->empty()) {
      co_return std::nullopt;
    }
    auto events = parser_.feed(*bytes);
    if (!events) {
      overflowed_ = true;
      co_return fail(events.error());
    }
    events_ = std::move(*events);
    taken_ = 0;
  }
  co_return std::move(events_[taken_++]);
}

}  // namespace weir::transport::http
