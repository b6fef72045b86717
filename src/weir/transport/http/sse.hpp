// Server-sent events, as the HTML standard defines them. Time and memory are linear in the input.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"

namespace weir::transport::http {

struct Event {
  std::string type;
  std::string data;
  bool operator==(const Event&) const = default;
};

/// What a client carries from one connection of a stream to the next.
struct StreamPosition {
  /// Of the last event that arrived whole.
  std::string last_id;
  std::optional<std::chrono::milliseconds> retry;
  bool operator==(const StreamPosition&) const = default;
};

class EventParser {
public:
  explicit EventParser(std::size_t max_event_bytes, StreamPosition position = {});

  /// The events that these bytes complete. They may be cut anywhere. Of no more use after an error.
  Result<std::vector<Event>> feed(std::string_view bytes);

  const StreamPosition& position() const { return position_; }

private:
  void end_line(std::vector<Event>& events);
  void read_field();

  std::size_t max_event_bytes_;
  StreamPosition position_;
  std::string line_;
  std::string id_;
  std::string type_;
  std::optional<std::string> data_;
  bool first_line_ = true;
  bool after_carriage_return_ = false;
};

}  // namespace weir::transport::http
