#include "weir/gateway/tool_call.hpp"

#include <algorithm>
#include <set>

#include "weir/base/text.hpp"
#include "weir/gateway/shaping.hpp"
#include "weir/gateway/tasks.hpp"
#include "weir/gateway/tool_settings.hpp"

namespace weir::gateway {
namespace {

using catalog::Tool;
using protocol::Reply;
using results::Shaper;
using upstream::Request;

constexpr std::size_t pages_on_request = 20;
constexpr std::size_t max_followed_bytes = std::size_t{64} << 20U;

results::Call describe(const Context& context, const catalog::Forward& route,
                       const config::ToolSettings& settings) {
  const Tool& tool = *route.tool;
  results::Call call = context.call(tool.name, route.arguments);
  apply(settings, tool, call);
  // What the model asks for replaces what the user set.
  if (!route.sql.empty() || !route.fields.empty() || route.tail_lines) {
    call.view.sql = route.sql;
    call.view.fields = route.fields;
    call.view.tail_lines = route.tail_lines;
  }
  return call;
}

async::Task<Reply> send(const Context& context, const Tool& tool, json::Object params,
                        const json::Document& arguments) {
  const Reply reply =
      co_await context.fleet.find(tool.server)
          ->request(
              {"tools/call", params.set("name", tool.original_name).set("arguments", arguments).document()},
              context.exchange);
  // The model can act on this, so it goes where models are sure to see it.
  const Reply told =
      reply.has_code(protocol::ErrorCode::server_unavailable) ? Reply::tool_error(reply.message()) : reply;
  context.exchange->usage.receive(*context.fleet.find(tool.server), tool.original_name, told);
  co_return told;
}

/// Fetches up to `limit` of the server's pages after `first`, and shapes them all as one result.
async::Task<Reply> follow(const Context& context, const Tool& tool, const results::Call& call,
                          results::ServerPage first, json::Document next, std::size_t limit) {
  std::vector pages = {std::move(first)};
  std::set<std::string> asked;
  for (std::size_t bytes = 0; next.root() && pages.size() <= limit && bytes < max_followed_bytes &&
                              asked.insert(next.root().compact()).second;) {
    const Reply reply = co_await send(context, tool, {}, next);
    if (!reply.is_error && !reply.is_complete()) {
      break;
    }
    // An error ends the pages, since nothing follows it. The reply gives its cause, and how to call again.
    bytes += reply.body.root().raw().size();
    pages.push_back({next, reply.is_error ? Reply::tool_error(reply.message()).body : reply.body});
    next = co_await context.services.loop.offload(
        [&] { return results::next_page_arguments(call, pages.back()).value_or(json::Document()); });
  }
  co_return as_result(
      co_await context.services.with_shaper([&](Shaper& shaper) { return shaper.shape_pages(call, pages); }));
}

}  // namespace

async::Task<Reply> run_tool(const Context& context, const catalog::Forward& route, Request request) {
  const Tool& tool = *route.tool;
  const config::ToolSettings settings = settings_for(context.services.config, tool);
  results::Call call = describe(context, route, settings);
  context.exchange->usage.route(route);
  if (tool.risk != catalog::Risk::read && !context.services.config.transparent &&
      results::may_hold_clipped(route.arguments.root())) {
    if (auto refusal = co_await context.services.with_shaper(
            [&](Shaper& shaper) { return shaper.refuse_clipped(call); })) {
      co_return as_result(*std::move(refusal));
    }
  }
  const bool is_shaped = !route.stays_whole();
  const bool may_fetch_more = is_shaped && call.followable;
  const json::Document arguments = may_fetch_more && settings.fetch_one_more
                                       ? results::probe(call).value_or(route.arguments)
                                       : route.arguments;

  Reply reply = co_await send(context, tool, json::Object(request.params.root()), arguments);
  if (created_task(reply)) {
    co_return co_await remember_task(
        context, reply, {context.fleet.find(tool.server), is_shaped ? std::optional(call) : std::nullopt});
  }
  if (may_fetch_more && settings.follow_pages > 1U && reply.is_complete()) {
    const results::ServerPage first{arguments, reply.body};
    if (auto next = co_await context.services.loop.offload(
            [&] { return results::next_page_arguments(call, first); })) {
      co_return co_await follow(context, tool, call, first, *next, *settings.follow_pages - 1);
    }
  }
  co_return is_shaped ? co_await shape_reply(context, std::move(call), std::move(reply)) : reply;
}

async::Task<Reply> read_result(const Context& context, json::Document arguments) {
  const results::Call call = context.call(std::string(results::read_tool_name), std::move(arguments));
  if (!results::asks_for_more(call.arguments.root())) {
    co_return as_result(
        co_await context.services.with_shaper([&](Shaper& shaper) { return shaper.read(call); }));
  }
  const auto recalled =
      co_await context.services.with_shaper([&](Shaper& shaper) { return shaper.recall(call); });
  if (!recalled) {
    co_return as_result(results::error_result(call.budget, recalled.error().message));
  }
  co_await context.fleet.listed();
  const catalog::Catalog catalog = context.fleet.catalog(context.catalog_key);
  const auto tool = std::ranges::find(catalog.tools(), recalled->call.tool, &Tool::name);
  if (tool == catalog.tools().end() || tool->risk != catalog::Risk::read) {
    co_return as_result(results::error_result(
        call.budget, fmt::format("weir repeats only read-only calls; call {} yourself for its next page",
                                 recalled->call.tool)));
  }
  co_return co_await follow(context, *tool, recalled->call, recalled->page, recalled->next_arguments,
                            pages_on_request);
}

}  // namespace weir::gateway
