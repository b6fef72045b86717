// What weir says of itself to a host: a wrapped server's own words, or the sum of several.
#pragma once

#include "weir/gateway/context.hpp"

namespace weir::gateway {

/// The error is the reply to send.
async::Task<tl::expected<protocol::Greeting, protocol::Reply>> greet(const Context& context);

}  // namespace weir::gateway
