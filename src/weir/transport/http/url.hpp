// HTTP URLs, read by the parser that also makes the requests, so that what is checked is what is fetched.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::transport::http {

/// Any part but the origin may hold a secret, so messages show only the origin.
struct Url {
  /// Only http and https. The error does not repeat the text.
  static Result<Url> parse(const std::string& text);
  /// Where a link or a redirect from here leads.
  Result<Url> resolve(const std::string& reference) const;

  /// Such as `https://example.com`, with the port unless it is the scheme's own.
  std::string origin() const;

  /// Normalised, and without a fragment.
  std::string text;
  bool secure = false;
  /// In lower case; an IPv6 address keeps its brackets.
  std::string host;
  std::uint16_t port = 0;
  std::string path;
  std::string query;
};

/// From the most public to the most private. Link-local addresses come last, as clouds serve secrets there.
enum class Network { internet, local, this_machine, link_local };

constexpr std::string_view out_of_reach =
    "its address is on a more private network than the server that named it";

/// For an IP address, with or without brackets. A name counts as the internet.
Network network_of_address(std::string_view address);

/// The same, but it knows `localhost` too. Nothing is looked up.
Network network_of_host(std::string_view host);

}  // namespace weir::transport::http
