// Tasks of both eras: a call's result that comes later, and is shaped then.
#pragma once

#include <optional>
#include <string>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

/// The id of the task that stands in for a call's result, if one does.
std::optional<std::string> created_task(const protocol::Reply& reply);

/// Also in the store, so that the caller, and nobody else, finds it after a restart or on another replica.
async::Task<> remember_task(const Context& context, std::string id, TaskOrigin origin);

/// Any `tasks/` method.
async::Task<protocol::Reply> relay_task_request(const Context& context, upstream::Request request);

}  // namespace weir::gateway
