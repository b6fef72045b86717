// Picks the handler for a request that needs nothing of its session.
#pragma once

#include "weir/gateway/context.hpp"

namespace weir::gateway {

async::Task<protocol::Reply> dispatch(const Context& context, upstream::Request request);

}  // namespace weir::gateway
