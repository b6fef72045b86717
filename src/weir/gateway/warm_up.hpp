// Gets a server's listing soon, from the server or from what it said last time.
#pragma once

#include <memory>
#include <string>

#include "weir/gateway/services.hpp"
#include "weir/upstream/server.hpp"

namespace weir::gateway {

/// Ends when the server has a listing, if only of its failure. One of several servers is not started while
/// its last listing is recent.
async::Task<> warm_up(Services& services, std::string caller, std::shared_ptr<upstream::Server> server);

async::Task<> save_listing(Services& services, const std::string& caller, const upstream::Server& server);

}  // namespace weir::gateway
