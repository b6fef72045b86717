#include "weir/gateway/tasks.hpp"

#include "weir/gateway/shaping.hpp"

namespace weir::gateway {

using protocol::Reply;

std::optional<std::string> created_task(const Reply& reply) {
  const json::Value id =
      reply.body["resultType"].is("task") ? reply.body["taskId"] : reply.body["task"]["taskId"];
  return id.is_string() ? std::optional(id.string()) : std::nullopt;
}

async::Task<Reply> relay_task_request(const Context& context, upstream::Request request) {
  auto origin = context.tenant.find_task(request.params["taskId"].string());
  if (!origin && context.services.wraps_one()) {
    // It may be from before a restart, or from another replica.
    origin = {context.fleet.servers().front(), context.call(request.method, request.params)};
  }
  if (!origin) {
    co_return Reply::error(protocol::ErrorCode::invalid_params, "Unknown task");
  }
  const Reply reply = co_await origin->server->request(request, context.exchange);
  if (!origin->call) {
    co_return reply;
  }
  if (request.method == "tasks/result") {
    co_return co_await shape_reply(context, *origin->call, reply);
  }
  const std::string_view member = reply.body["error"] ? "error" : "result";
  if (reply.is_error || !reply.body[member].is_object()) {
    co_return reply;
  }
  const Reply outcome =
      co_await shape_reply(context, *origin->call, {reply.body.part(reply.body[member]), member == "error"});
  co_return Reply::result(json::Object(reply.body.root()).set(member, outcome.body));
}

}  // namespace weir::gateway
