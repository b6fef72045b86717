#include "weir/transport/http/sse.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "weir/transport/arriving.hpp"

namespace weir::transport::http {

EventParser::EventParser(std::size_t max_event_bytes, StreamPosition position)
    : max_event_bytes_(max_event_bytes), position_(std::move(position)), id_(position_.last_id) {}

Result<std::vector<Event>> EventParser::feed(std::string_view bytes) {
  std::vector<Event> events;
  // Kept between lines, or lines that end in CR alone would each search the rest for LF.
  std::size_t line_feed = bytes.find('\n');
  for (std::size_t at = 0; at < bytes.size();) {
    if (std::exchange(after_carriage_return_, false) && bytes[at] == '\n') {
      ++at;
      continue;
    }
    if (line_feed < at) {
      line_feed = bytes.find('\n', at);
    }
    const std::size_t end = std::min({bytes.substr(0, line_feed).find('\r', at), line_feed, bytes.size()});
    if (line_.size() + (data_ ? data_->size() : 0) + (end - at) > max_event_bytes_) {
      return fail("an event is larger than the limit of {} bytes", max_event_bytes_);
    }
    append_arriving(line_, bytes.substr(at, end - at), max_event_bytes_);
    if (end < bytes.size()) {
      after_carriage_return_ = bytes[end] == '\r';
      end_line(events);
    }
    at = end + 1;
  }
  return events;
}

void EventParser::end_line(std::vector<Event>& events) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (std::exchange(first_line_, false) && line_.starts_with(byte_order_mark)) {
    line_.erase(0, byte_order_mark.size());
  }
  if (!line_.empty()) {
    read_field();
    line_.clear();
    return;
  }
  position_.last_id = id_;
  if (data_) {
    events.push_back({type_.empty() ? "message" : type_, std::move(*data_)});
  }
  type_.clear();
  data_.reset();
}

void EventParser::read_field() {
  // An id goes back in a header, and is copied for each event.
  constexpr std::size_t max_id_bytes = 4096;

  const std::string_view name = std::string_view(line_).substr(0, line_.find(':'));
  std::string_view value = std::string_view(line_).substr(std::min(name.size() + 1, line_.size()));
  value.remove_prefix(value.starts_with(' ') ? 1 : 0);
  if (name == "data" && data_) {
    append_arriving(data_->append("\n"), value, max_event_bytes_);
  } else if (name == "data") {
    // Nearly always the whole message, so it is moved rather than copied.
    data_ = std::move(line_.erase(0, line_.size() - value.size()));
  } else if (name == "event") {
    type_ = value;
  } else if (name == "id" && value.find('\0') == std::string_view::npos) {
    id_ = value.size() <= max_id_bytes ? value : "";
  } else if (name == "retry") {
    std::uint32_t delay = 0;
    const char* last = value.data() + value.size();
    const auto [end, error] = std::from_chars(value.data(), last, delay);
    if (error == std::errc() && end == last) {
      position_.retry = std::chrono::milliseconds(delay);
    }
  }
}

}  // namespace weir::transport::http
