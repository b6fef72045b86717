// What differs between operating systems in addresses and sockets.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "weir/transport/http/libcurl.hpp"

namespace weir::transport::http {

std::optional<std::array<std::uint8_t, 4>> parse_ipv4(const std::string& address);
std::optional<std::array<std::uint8_t, 16>> parse_ipv6(const std::string& address);

struct NumericAddress {
  std::string host;
  int port = 0;
};

std::optional<NumericAddress> in_numbers(const curl_sockaddr& address);

/// Servers that weir starts must not hold its sockets open.
void keep_from_children(curl_socket_t socket);
curl_socket_t open_kept_from_children(const curl_sockaddr& address);

}  // namespace weir::transport::http
