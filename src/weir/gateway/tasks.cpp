#include "weir/gateway/tasks.hpp"

#include "weir/gateway/shaping.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;

constexpr int format_version = 1;

store::Key key_of(const Context& context, const std::string& task) {
  return {context.tenant.caller(), "task " + task};
}

async::Task<std::optional<TaskOrigin>> find_task(const Context& context, upstream::Request request) {
  const std::string id = request.params["taskId"].string();
  if (auto origin = context.tenant.find_task(id)) {
    co_return origin;
  }
  const auto saved = co_await context.services.loop.offload([&] {
    const auto text = context.services.store->get_catalog(key_of(context, id)).value_or(std::nullopt);
    return json::Document::parse(text.value_or("")).value_or(json::Document());
  });
  if (const auto server = context.fleet.find(saved["server"].string());
      server && saved["format"].integer() == format_version) {
    co_return TaskOrigin{
        server, saved["tool"] ? std::optional(context.call(saved["tool"].string(), {})) : std::nullopt};
  }
  // Callers share weir's credentials, so a server cannot tell whose task it is asked for.
  if (!context.services.wraps_one() || context.services.hosts == Hosts::authenticated) {
    co_return std::nullopt;
  }
  co_return TaskOrigin{context.fleet.servers().front(), context.call(request.method, request.params)};
}

}  // namespace

std::optional<std::string> created_task(const Reply& reply) {
  const json::Value id =
      reply.body["resultType"].is("task") ? reply.body["taskId"] : reply.body["task"]["taskId"];
  return id.is_string() ? std::optional(id.string()) : std::nullopt;
}

async::Task<> remember_task(const Context& context, std::string id, TaskOrigin origin) {
  json::Object saved;
  saved.add("format", format_version).add("server", origin.server->name());
  if (origin.call) {
    saved.add("tool", origin.call->tool);
  }
  context.tenant.remember_task(id, std::move(origin));
  co_await context.services.loop.offload([&] {
    // Without it, this process still knows the task.
    std::ignore = context.services.store->put_catalog(key_of(context, id), saved.text());
  });
}

async::Task<Reply> relay_task_request(const Context& context, upstream::Request request) {
  const auto origin = co_await find_task(context, request);
  if (!origin) {
    co_return Reply::error(protocol::ErrorCode::invalid_params, "Unknown task");
  }
  const Reply reply = co_await origin->server->request(request, context.exchange);
  if (!origin->call) {
    co_return reply;
  }
  context.exchange->usage.receive_task(*origin->server, origin->call->tool, reply);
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
