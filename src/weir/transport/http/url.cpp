#include "weir/transport/http/url.hpp"

#include <algorithm>
#include <array>
#include <memory>

#include "weir/base/text.hpp"
#include "weir/transport/http/libcurl.hpp"
#include "weir/transport/http/sockets.hpp"

namespace weir::transport::http {
namespace {

using Handle = std::unique_ptr<CURLU, decltype(&::curl_url_cleanup)>;

std::string part_of(const Handle& handle, CURLUPart part, unsigned flags = 0) {
  char* text = nullptr;
  curl_url_get(handle.get(), part, &text, flags);
  std::string copy = text != nullptr ? text : "";
  curl_free(text);
  return copy;
}

Result<Url> read_onto(const Handle& handle, const std::string& text) {
  if (text.find('\0') != std::string::npos) {
    return fail("the URL has a null byte");
  }
  const CURLUcode code = curl_url_set(handle.get(), CURLUPART_URL, text.c_str(), 0);
  if (code != CURLUE_OK && code != CURLUE_BAD_SCHEME && code != CURLUE_UNSUPPORTED_SCHEME) {
    return fail("the URL is not valid: {}", curl_url_strerror(code));
  }
  const std::string scheme = part_of(handle, CURLUPART_SCHEME);
  if (code != CURLUE_OK || (scheme != "http" && scheme != "https")) {
    return fail("the URL must start with https:// or http://");
  }
  curl_url_set(handle.get(), CURLUPART_FRAGMENT, nullptr, 0);
  return Url{
      .text = part_of(handle, CURLUPART_URL),
      .secure = scheme == "https",
      .host = to_lower(part_of(handle, CURLUPART_HOST)),
      .port = static_cast<std::uint16_t>(std::stoi(part_of(handle, CURLUPART_PORT, CURLU_DEFAULT_PORT))),
      .path = part_of(handle, CURLUPART_PATH),
      .query = part_of(handle, CURLUPART_QUERY)};
}

Network network_of_ipv4(std::uint8_t first, std::uint8_t second) {
  if (first == 127 || first == 0) {
    return Network::this_machine;
  }
  if (first == 169 && second == 254) {
    return Network::link_local;
  }
  const bool local = first == 10 || (first == 172 && second >= 16 && second < 32) ||
                     (first == 192 && second == 168) || (first == 100 && second >= 64 && second < 128) ||
                     first >= 224;
  return local ? Network::local : Network::internet;
}

Network network_of_ipv6(const std::array<std::uint8_t, 16>& bytes) {
  // An IPv4 address can be written inside an IPv6 one. The last prefix also covers :: and ::1.
  constexpr std::array<std::array<std::uint8_t, 12>, 3> ipv4_prefixes{
      {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, {0, 0x64, 0xff, 0x9b}, {}}};
  for (const auto& prefix : ipv4_prefixes) {
    if (std::equal(prefix.begin(), prefix.end(), bytes.begin())) {
      return network_of_ipv4(bytes[12], bytes[13]);
    }
  }
  if (bytes[0] == 0xfe && bytes[1] >= 0x80 && bytes[1] < 0xc0) {
    return Network::link_local;
  }
  return bytes[0] >= 0xfc ? Network::local : Network::internet;
}

}  // namespace

Result<Url> Url::parse(const std::string& text) {
  return read_onto(Handle(curl_url(), curl_url_cleanup), text);
}

Result<Url> Url::resolve(const std::string& reference) const {
  const Handle handle(curl_url(), curl_url_cleanup);
  return read_onto(handle, text).and_then([&](const Url& /*base*/) { return read_onto(handle, reference); });
}

std::string Url::origin() const {
  const std::string start = (secure ? "https://" : "http://") + host;
  return port == (secure ? 443 : 80) ? start : fmt::format("{}:{}", start, port);
}

Network network_of_address(std::string_view address) {
  const std::string bare(address.starts_with('[') ? address.substr(1, address.size() - 2) : address);
  if (const auto bytes = parse_ipv4(bare)) {
    return network_of_ipv4(bytes->at(0), bytes->at(1));
  }
  const auto bytes = parse_ipv6(bare);
  return bytes ? network_of_ipv6(*bytes) : Network::internet;
}

Network network_of_host(std::string_view host) {
  return host == "localhost" || host.ends_with(".localhost") ? Network::this_machine
                                                             : network_of_address(host);
}

}  // namespace weir::transport::http
