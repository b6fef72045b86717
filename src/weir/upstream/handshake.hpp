// Finds out which era a server speaks, and greets it.
#pragma once

#include <memory>

#include "weir/upstream/connection.hpp"

namespace weir::upstream {

/// Tries the `preferred` era, then the other unless `only` is set. Preferring the host's own era means
/// that nothing is bridged unless it must be.
async::Task<Result<protocol::Greeting>> greet(async::Loop& loop, Connection& connection,
                                              protocol::Client client, protocol::Era preferred, bool only,
                                              bool is_remote);

}  // namespace weir::upstream
