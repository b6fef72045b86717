// Stable names for what is stored. They are digests, so that no secret in a server's entry is written down.
#pragma once

#include <string>

#include "weir/config/config.hpp"

namespace weir::gateway {

/// The caller on stdio: the store is the user's own, so the servers' configuration is what is left to tell
/// apart.
std::string local_caller(const config::Config& config);

/// Changes with anything that may change what the server lists.
std::string listing_id(const config::Server& server);

}  // namespace weir::gateway
