// Tasks of both eras: a call's result that comes later, and is shaped then.
#pragma once

#include <optional>
#include <string>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

/// The id of the task that stands in for a call's result, if one does.
std::optional<std::string> created_task(const protocol::Reply& reply);

/// Takes a reply that created a task, and gives the one to send. The task is noted in the store too, so that
/// the caller, and nobody else, finds it after a restart or on another replica.
async::Task<protocol::Reply> remember_task(const Context& context, protocol::Reply created,
                                           TaskOrigin origin);

/// Hosts know a task as `weir:SERVER:ID` if another server has used its id.
std::string id_at_server(const std::string& id, const TaskOrigin& origin);

/// Nothing if the task is not this caller's.
async::Task<std::optional<TaskOrigin>> find_task(const Context& context, std::string id);

/// A modern task's status, from `tasks/get` or a notification, with its result or error shaped.
async::Task<json::Document> shape_task_status(const Context& context, TaskOrigin origin,
                                              json::Document status);

/// Any `tasks/` method.
async::Task<protocol::Reply> relay_task_request(const Context& context, upstream::Request request);

}  // namespace weir::gateway
