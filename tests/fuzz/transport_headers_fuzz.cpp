// Any text survives a header, and any challenge or request can be read.
#include <cstdint>
#include <cstdlib>

#include "weir/transport/http/mcp_headers.hpp"
#include "weir/transport/http/serving/request_parser.hpp"
#include "weir/transport/oauth/challenge.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir::transport;
  std::string text(reinterpret_cast<const char*>(data), size);

  const std::string wrapped = http::wrap_header_value(text);
  if (!http::check_headers({{"Mcp-Name", wrapped}}) || http::unwrap_header_value(wrapped) != text) {
    std::abort();
  }
  http::unwrap_header_value(text);

  const std::string scope = oauth::parse_challenge(text).scope;
  if (!oauth::scope_covers(oauth::scope_union("read", scope), scope)) {
    std::abort();
  }

  constexpr std::size_t limit = 200;
  http::RequestParser parser({.header_bytes = limit, .body_bytes = limit});
  if (parser.feed(text) && parser.body().size() > limit) {
    std::abort();
  }
  return 0;
}
