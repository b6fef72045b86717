// However a stream is cut, it gives the same events and the same position.
#include <cstdint>
#include <cstdlib>

#include "weir/transport/http/sse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir::transport::http;
  constexpr std::size_t limit = 200;
  if (size == 0) {
    return 0;
  }
  const std::size_t step = (data[0] % 16) + 1;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);

  EventParser whole(limit);
  const auto expected = whole.feed(bytes);
  EventParser cut(limit);
  std::vector<Event> events;
  for (std::size_t at = 0; at < bytes.size(); at += step) {
    const auto more = cut.feed(bytes.substr(at, step));
    if (!more && expected) {
      std::abort();
    }
    if (!more) {
      return 0;
    }
    events.insert(events.end(), more->begin(), more->end());
  }
  if (!expected || events != *expected || cut.position() != whole.position()) {
    std::abort();
  }
  return 0;
}
