// Where a Redis server is: redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or the same with valkey://.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "weir/base/result.hpp"

namespace weir::store::redis {

struct Address {
  std::string host;
  std::uint16_t port = 6379;
  std::string user;
  std::string password;
  std::string database = "0";
  /// For messages: the URL without the user and the password.
  std::string name;
};

/// An error repeats nothing of the URL, since in a malformed one any part may be the password.
Result<Address> parse_address(std::string_view url);

}  // namespace weir::store::redis
