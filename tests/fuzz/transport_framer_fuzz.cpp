#include <cstdint>
#include <cstdlib>

#include "weir/json/escape.hpp"
#include "weir/transport/stdio/framer.hpp"

namespace {

/// Every value's source text is JSON by itself, and every string survives a round trip.
void check(weir::json::Value value) {
  const std::string text = value.string();
  if (!weir::json::Document::parse(value.compact()) ||
      weir::json::Document::of(weir::json::quote(text)).root().string() != text) {
    std::abort();
  }
  for (const weir::json::Value inner : value) {
    std::ignore = inner.key();
    check(inner);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  weir::transport::Framer framer(
      [](const weir::transport::Frame& frame) {
        if (frame) {
          check(frame->root());
        }
      },
      1024);
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  framer.feed(bytes.substr(0, size / 3));
  framer.feed(bytes.substr(size / 3));
  framer.finish();
  return 0;
}
