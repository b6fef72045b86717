// Stable names for what is stored. They are digests, so that no secret in a server's entry is written down.
#pragma once

#include <string>

#include "weir/config/config.hpp"
#include "weir/protocol/client.hpp"

namespace weir::gateway {

/// The caller on stdio: the store is the user's own, so the servers' configuration is what is left to tell
/// apart.
std::string local_caller(const config::Config& config);

/// Changes with anything that may change what the server lists.
std::string listing_id(const config::Server& server);

/// One character for each ability of a host's that a server may act on, as by listing other tools. Being few,
/// they bound the number of fleets and of saved listings.
std::string abilities_of(const protocol::Client& client);

}  // namespace weir::gateway
