// What can still be told of a message that cannot be read. Pure.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "weir/transport/channel.hpp"

namespace weir::transport {

/// So much of either end of a message is looked at.
constexpr std::size_t end_bytes = 256;

std::string_view last_bytes(std::string_view text);

/// A line that is not JSON, or is too long.
struct BadLine {
  static BadLine of(std::string_view line, std::string cause);

  /// The request of weir's that this was meant to answer.
  std::optional<RequestId> answered_request() const;

  std::string cause;
  /// Its beginning, for the log.
  std::string excerpt;
  /// The JSON text of its id, if it looks like JSON-RPC and the id is at either end. With it, the one
  /// request concerned gets an error rather than silence.
  std::string id;
};

}  // namespace weir::transport
