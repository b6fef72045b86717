#include <arpa/inet.h>
#include <fcntl.h>
#include <netdb.h>
#include <sys/socket.h>

#include "weir/transport/http/sockets.hpp"

namespace weir::transport::http {
namespace {

template <std::size_t size>
std::optional<std::array<std::uint8_t, size>> parse(int family, const std::string& address) {
  std::array<std::uint8_t, size> bytes{};
  return inet_pton(family, address.c_str(), bytes.data()) == 1 ? std::optional(bytes) : std::nullopt;
}

}  // namespace

std::optional<std::array<std::uint8_t, 4>> parse_ipv4(const std::string& address) {
  return parse<4>(AF_INET, address);
}

std::optional<std::array<std::uint8_t, 16>> parse_ipv6(const std::string& address) {
  return parse<16>(AF_INET6, address);
}

std::optional<NumericAddress> in_numbers(const curl_sockaddr& address) {
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (getnameinfo(&address.addr, address.addrlen, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    return std::nullopt;
  }
  return NumericAddress{.host = host.data(), .port = std::stoi(port.data())};
}

void keep_from_children(curl_socket_t socket) {
  fcntl(socket, F_SETFD, FD_CLOEXEC);
}

curl_socket_t open_kept_from_children(const curl_sockaddr& address) {
  return socket(address.family, address.socktype | SOCK_CLOEXEC, address.protocol);
}

}  // namespace weir::transport::http
