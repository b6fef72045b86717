#include "weir/gateway/tools.hpp"

#include "weir/async/wait.hpp"
#include "weir/base/text.hpp"
#include "weir/gateway/shaping.hpp"
#include "weir/gateway/tasks.hpp"
#include "weir/gateway/tool_call.hpp"

namespace weir::gateway {
namespace {

using catalog::Catalog;
using protocol::Reply;
using upstream::Request;

/// After this, a server that hangs is listed as it last was.
constexpr async::Duration relist_patience = std::chrono::seconds(5);

/// For servers that change their tools without saying so.
async::Promise<bool> relist(const Context& context) {
  std::vector<async::Task<>> fetches;
  for (const auto& server : context.fleet.servers()) {
    if (server->is_running()) {
      fetches.push_back(server->refresh(upstream::tool_list));
    }
  }
  return async::start_all(context.services.loop, std::move(fetches));
}

results::Budget halved(results::Budget budget) {
  const results::Budget& least = results::smallest_budget;
  budget.tokens = std::max(budget.tokens / 2, least.tokens);
  budget.bytes = std::max(budget.bytes / 2, least.bytes);
  budget.lines = std::max(budget.lines / 2, least.lines);
  return budget;
}

async::Task<Reply> page(const Context& context, const std::string& tool, const catalog::Lines& lines) {
  if (lines.phase && context.listed_phase != nullptr &&
      std::exchange(*context.listed_phase, *lines.phase) != *lines.phase) {
    context.exchange->notify({"notifications/tools/list_changed", {}});
  }
  const results::Call call = context.call(tool, {});
  co_return as_result(co_await context.services.with_shaper(
      [&](results::Shaper& shaper) { return shaper.page_lines(call, lines.text); }));
}

async::Task<Reply> forward(const Context& context, const Catalog& catalog, const catalog::Forward& route,
                           Request request) {
  const auto next_phase = catalog.after_success(*route.tool);
  if (!next_phase) {
    co_return co_await run_tool(context, route, std::move(request));
  }
  // The result and the definitions share one reply, so each gets half of the budget.
  Context half = context;
  half.budget = halved(context.budget);
  const Reply reply = co_await run_tool(half, route, std::move(request));
  if (!reply.is_complete() || reply.body["isError"].is_true() || created_task(reply)) {
    co_return reply;
  }
  const Reply definitions = co_await page(half, route.tool->name, *next_phase);
  json::Array content;
  for (const json::Value block : reply.body["content"]) {
    content.add(block);
  }
  json::Object result(reply.body.root());
  // Some hosts show only the structured half, which would hide the definitions.
  if (const json::Value structured = reply.body["structuredContent"]; structured && !route.stays_whole()) {
    content.add(json::Object().add("type", "text").add("text", structured.raw()));
    result.erase("structuredContent");
  }
  co_return Reply::result(result.set("content", content.add(definitions.body["content"].at(0))));
}

/// A wrapped server may have tools that it does not list, and has its own words for one that it lacks.
async::Task<Reply> call_unlisted(const Context& context, const std::string& name, Request request) {
  const catalog::Tool tool{
      .server = context.fleet.servers().front()->name(), .original_name = name, .name = name};
  const catalog::Forward route{.tool = &tool, .arguments = request.params.part(request.params["arguments"])};
  co_return co_await run_tool(context, route, std::move(request));
}

async::Task<catalog::Route> route_call(const Context& context, const Catalog& catalog,
                                       const std::string& name, const json::Document& arguments) {
  if (catalog.is_slow(name)) {
    co_return co_await context.services.loop.offload([&] { return catalog.route(name, arguments); });
  }
  co_return catalog.route(name, arguments);
}

}  // namespace

async::Task<Reply> list_tools(const Context& context, Request request) {
  const auto& first = context.fleet.servers().front();
  if (context.services.only_relays(context.catalog_key.toolset)) {
    co_return co_await first->request(std::move(request), context.exchange);
  }
  if (request.params["cursor"].is_string()) {
    co_return Reply::error(protocol::ErrorCode::invalid_params,
                           "The list of tools is one page, and has no cursor");
  }
  co_await context.fleet.listed();
  context.fleet.retry_failed();
  // Several servers are not waited for: a change is announced when it is found.
  const async::Promise<bool> relisted = relist(context);
  if (context.services.wraps_one()) {
    co_await async::wait_for(context.services.loop, relisted, relist_patience);
    if (!first->listing().list(upstream::tool_list).root() && !first->listing().failure.empty()) {
      co_return first->unavailable(first->listing().failure);
    }
  }
  const std::size_t phase = context.listed_phase != nullptr ? *context.listed_phase : 0;
  const Catalog catalog = context.fleet.catalog(context.catalog_key, true);
  context.exchange->usage.list(context.tenant.caller(), catalog, phase, *first);
  co_return Reply::result(json::Object().add("tools", json::Raw{catalog.list(phase)}));
}

async::Task<json::Document> listed_header_schema(const Context& context, std::string name) {
  // Reading a result must not wait for a server.
  if (name == results::read_tool_name && !context.services.config.transparent) {
    co_return json::Document();
  }
  co_await context.fleet.listed();
  constexpr std::string_view mark = "x-mcp-header";
  json::Document tools;
  if (context.services.only_relays(context.catalog_key.toolset)) {
    tools = context.fleet.servers().front()->listing().list(upstream::tool_list);
  } else if (const Catalog catalog = context.fleet.catalog(context.catalog_key);
             contains(catalog.list(), mark)) {
    tools = json::Document::of(catalog.list());
  }
  for (const json::Value tool : tools.root()) {
    if (tool["name"].is(name) && contains(tool["inputSchema"].raw(), mark)) {
      co_return tools.part(tool["inputSchema"]);
    }
  }
  co_return json::Document();
}

async::Task<Reply> call_tool(const Context& context, Request request) {
  if (context.services.only_relays(context.catalog_key.toolset)) {
    const auto& server = context.fleet.servers().front();
    const Reply reply = co_await server->request(std::move(request), context.exchange);
    co_return created_task(reply) ? co_await remember_task(context, reply, {server}) : reply;
  }
  if (!request.params["name"].is_string()) {
    co_return Reply::error(protocol::ErrorCode::invalid_params, "tools/call needs name, a string");
  }
  const std::string name = request.params["name"].string();
  const json::Document arguments = request.params.part(request.params["arguments"]);
  if (name == results::read_tool_name && !context.services.config.transparent) {
    co_return co_await read_result(context, arguments);
  }
  co_await context.fleet.listed();
  context.fleet.retry_failed();
  const Catalog catalog = context.fleet.catalog(context.catalog_key);
  const catalog::Route route = co_await route_call(context, catalog, name, arguments);
  if (const auto* target = std::get_if<catalog::Forward>(&route)) {
    co_return co_await forward(context, catalog, *target, std::move(request));
  }
  if (const auto* lines = std::get_if<catalog::Lines>(&route)) {
    co_return co_await page(context, name, *lines);
  }
  if (const auto* refusal = std::get_if<catalog::Refusal>(&route)) {
    co_return co_await shape_reply(context, context.call(name, {}), Reply::tool_error(refusal->text));
  }
  if (context.services.hides_no_tool(context.catalog_key.toolset) && catalog.mode() <= catalog::Mode::lean) {
    co_return co_await call_unlisted(context, name, std::move(request));
  }
  const std::string& why = std::get<catalog::UnknownTool>(route).message;
  co_return co_await shape_reply(context, context.call(name, {}),
                                 Reply::error(protocol::ErrorCode::invalid_params, why));
}

}  // namespace weir::gateway
