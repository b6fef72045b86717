// `subscriptions/listen`: a modern host's stream of changes to lists, resources and tasks.
#pragma once

#include <string>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

/// Lasts until the request is cancelled or its session drains. `id` is the JSON text of the request's.
async::Task<protocol::Reply> listen(const Context& context, std::string id, json::Document params);

}  // namespace weir::gateway
