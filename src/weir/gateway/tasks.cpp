#include "weir/gateway/tasks.hpp"

#include <algorithm>

#include "weir/gateway/merged_list.hpp"
#include "weir/gateway/shaping.hpp"
#include "weir/gateway/tool_settings.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;

constexpr int format_version = 1;

store::Key key_of(const Context& context, const std::string& task) {
  return {context.tenant.caller(), "task " + task};
}

/// Unlike `Object::set`, it does not copy what it replaces, which may be huge.
json::Document replace_member(json::Value object, std::string_view key, const json::Document& value) {
  json::Object members;
  for (const json::Value member : object) {
    members.add(member.key(), member.key() == key ? value.root() : member);
  }
  return members.document();
}

/// The call's arguments are not saved, but its tool's settings hold as they did: `store = false` above all.
async::Task<results::Call> call_of(const Context& context, std::string name) {
  co_await context.fleet.listed();
  // The task may have been started through another toolset.
  const catalog::Catalog catalog =
      context.fleet.catalog({.host_searches = context.catalog_key.host_searches});
  results::Call call = context.call(std::move(name), {});
  if (const auto tool = std::ranges::find(catalog.tools(), call.tool, &catalog::Tool::name);
      tool != catalog.tools().end()) {
    apply(settings_for(context.services.config, *tool), *tool, call);
  }
  co_return call;
}

async::Task<bool> is_anothers(const Context& context, const std::string& id, const TaskOrigin& origin) {
  if (context.services.wraps_one()) {
    co_return false;
  }
  const auto earlier = co_await find_task(context, id);
  // Another call may have taken the id meanwhile.
  const auto latest = context.tenant.find_task(id);
  const auto& known = latest ? latest : earlier;
  co_return known && known->server->name() != origin.server->name();
}

/// Renames the task wherever a reply of either era names it.
Reply under_id(const Reply& reply, const std::string& id) {
  constexpr std::string_view related_key = "io.modelcontextprotocol/related-task";
  const auto renamed = [&](json::Value task) {
    return task["taskId"] ? json::Item(json::Object(task).set("taskId", id)) : json::Item(task);
  };
  json::Object members(reply.body.root());
  members.set("task", renamed(reply.body["task"]));
  if (reply.body["taskId"]) {
    members.set("taskId", id);
  }
  if (const json::Value meta = reply.body["_meta"]; meta[related_key]) {
    members.set("_meta", json::Object(meta).set(related_key, renamed(meta[related_key])));
  }
  return {members.document(), reply.is_error};
}

async::Task<Reply> ask_and_shape(const Context& context, const TaskOrigin& origin,
                                 upstream::Request request) {
  const Reply reply = co_await origin.server->request(request, context.exchange);
  if (!origin.call) {
    co_return reply;
  }
  context.exchange->usage.receive_task(*origin.server, origin.call->tool, reply);
  if (request.method == "tasks/result") {
    co_return co_await shape_reply(context, *origin.call, reply);
  }
  co_return reply.is_error ? reply : Reply{co_await shape_task_status(context, origin, reply.body)};
}

}  // namespace

async::Task<std::optional<TaskOrigin>> find_task(const Context& context, std::string id) {
  if (auto origin = context.tenant.find_task(id)) {
    co_return origin;
  }
  const auto saved = co_await context.services.loop.offload([&] {
    const auto text = context.services.store->get_catalog(key_of(context, id)).value_or(std::nullopt);
    return json::Document::parse(text.value_or("")).value_or(json::Document());
  });
  if (const auto server = context.fleet.find(saved["server"].string());
      server && saved["format"].integer() == format_version) {
    TaskOrigin origin{server};
    if (saved["tool"]) {
      origin.call = co_await call_of(context, saved["tool"].string());
    }
    co_return origin;
  }
  // Callers share weir's credentials, so a server cannot tell whose task it is asked for.
  if (!context.services.wraps_one() || context.services.hosts == Hosts::authenticated) {
    co_return std::nullopt;
  }
  co_return TaskOrigin{context.fleet.servers().front(),
                       context.call("tasks/get", json::Object().add("taskId", id).document())};
}

std::optional<std::string> created_task(const Reply& reply) {
  const json::Value id =
      reply.body["resultType"].is("task") ? reply.body["taskId"] : reply.body["task"]["taskId"];
  // An ordinary result may have a member of that name.
  const bool has_content = !reply.body["content"].empty() || reply.body["structuredContent"];
  const bool is_task = !reply.is_complete() || !has_content;
  return is_task && id.is_string() ? std::optional(id.string()) : std::nullopt;
}

async::Task<Reply> remember_task(const Context& context, Reply created, TaskOrigin origin) {
  std::string id = *created_task(created);
  if (co_await is_anothers(context, id, origin)) {
    id = qualified_prefix(origin.server->name()) + id;
    created = under_id(created, id);
  }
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
  co_return created;
}

std::string id_at_server(const std::string& id, const TaskOrigin& origin) {
  const std::string prefix = qualified_prefix(origin.server->name());
  return id.substr(id.starts_with(prefix) ? prefix.size() : 0);
}

async::Task<json::Document> shape_task_status(const Context& context, TaskOrigin origin,
                                              json::Document status) {
  const std::string_view member = status["error"].is_object() ? "error" : "result";
  if (!origin.call || !status[member].is_object()) {
    co_return status;
  }
  const Reply outcome =
      co_await shape_reply(context, *origin.call, {status.part(status[member]), member == "error"});
  co_return replace_member(status.root(), member, outcome.body);
}

async::Task<Reply> relay_task_request(const Context& context, upstream::Request request) {
  const std::string id = request.params["taskId"].string();
  const auto origin = co_await find_task(context, id);
  if (!origin) {
    co_return Reply::error(protocol::ErrorCode::invalid_params, "Unknown task");
  }
  const std::string own_id = id_at_server(id, *origin);
  if (own_id == id) {
    co_return co_await ask_and_shape(context, *origin, std::move(request));
  }
  request.params = json::Object(request.params.root()).set("taskId", own_id).document();
  co_return under_id(co_await ask_and_shape(context, *origin, std::move(request)), id);
}

}  // namespace weir::gateway
