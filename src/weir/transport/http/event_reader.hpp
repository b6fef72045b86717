// The events of a response, one at a time.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "weir/transport/http/client.hpp"
#include "weir/transport/http/sse.hpp"

namespace weir::transport::http {

bool is_event_stream(const Head& head);

class EventReader {
public:
  /// `stream` must outlive the reader.
  explicit EventReader(Stream& stream, StreamPosition position = {});

  /// Nothing at the end of the response.
  async::Task<Result<std::optional<Event>>> next();

  const StreamPosition& position() const { return parser_.position(); }
  /// Whether an event was over the limit, so that connecting again would not help.
  bool overflowed() const { return overflowed_; }

private:
  Stream& stream_;
  EventParser parser_;
  std::vector<Event> events_;
  std::size_t taken_ = 0;
  bool overflowed_ = false;
};

}  // namespace weir::transport::http
