// The entry to this part: the gateway over HTTP.
#pragma once

#include "weir/gateway/gateway.hpp"

namespace weir::serve {

/// Serves until a signal asks it to end, then lets open requests finish and ends every server.
async::Task<Result<>> serve_http(gateway::Gateway& gateway);

}  // namespace weir::serve
