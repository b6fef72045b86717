#include "weir/store/redis/address.hpp"

#include <algorithm>
#include <charconv>

#include <boost/url/parse.hpp>

#include "weir/base/text.hpp"

namespace weir::store::redis {

Result<Address> parse_address(std::string_view url) {
  const std::string scheme = to_lower(url.substr(0, url.find(':')));
  if (scheme == "rediss" || scheme == "valkeys") {
    return fail(
        "the store's URL asks for TLS, which weir does not speak to Redis; use redis:// through a TLS "
        "tunnel");
  }
  const auto malformed = fail(
      "the store is neither a folder nor a URL like redis://USER:PASSWORD@HOST:PORT/DATABASE "
      "(percent-encode special characters in the password)");
  const auto parsed = boost::urls::parse_absolute_uri(url);
  if ((scheme != "redis" && scheme != "valkey") || !parsed || parsed->encoded_host().empty() ||
      parsed->has_query()) {
    return malformed;
  }
  Address address{.host = parsed->host_address()};
  // Boost's port_number() wraps around past 65535.
  const std::string_view port = parsed->port();
  if (parsed->has_port() && std::from_chars(port.begin(), port.end(), address.port).ec != std::errc()) {
    return malformed;
  }
  if (const std::string path = parsed->path(); path.size() > 1) {
    address.database = path.substr(1);
  }
  if (!std::ranges::all_of(address.database, is_digit)) {
    return malformed;
  }
  // A lone word before the @ is a password, as it is to redis-cli.
  address.user = parsed->has_password() ? parsed->user() : "";
  address.password = parsed->has_password() ? parsed->password() : parsed->user();
  address.name = fmt::format("{}://{}:{}/{}", scheme, parsed->host(), address.port, address.database);
  return address;
}

}  // namespace weir::store::redis
