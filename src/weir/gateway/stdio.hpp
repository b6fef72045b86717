// Serves one host on standard input and output.
#pragma once

#include "weir/gateway/gateway.hpp"

namespace weir::gateway {

/// Ends, with every server, when the input ends, the output breaks or a signal asks.
async::Task<> serve_stdio(Gateway& gateway);

}  // namespace weir::gateway
