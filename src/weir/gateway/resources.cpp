#include "weir/gateway/resources.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/gateway/merged_list.hpp"
#include "weir/gateway/shaping.hpp"

namespace weir::gateway {
namespace {

using protocol::ErrorCode;
using protocol::Reply;
using upstream::Request;

Request with_member(Request request, std::string_view key, json::Item value) {
  request.params = json::Object(request.params.root()).set(key, std::move(value)).document();
  return request;
}

/// Good enough to choose a server: each `{...}` may stand for anything.
bool fits_template(std::string_view uri_template, std::string_view uri) {
  std::string glob;
  for (const std::string_view piece : split(uri_template, '}')) {
    glob += piece.substr(0, piece.find('{'));
    glob += contains(piece, "{") ? "*" : "";
  }
  return matches_glob(glob, uri);
}

bool shows_app(const upstream::Server& server, std::string_view uri) {
  const json::Document tools = server.listing().list(upstream::tool_list);
  return std::ranges::any_of(tools.root(),
                             [&](json::Value tool) { return tool["_meta"]["ui"]["resourceUri"].is(uri); });
}

async::Task<tl::expected<Located, Reply>> locate_prompt(const Context& context, std::string name) {
  if (context.services.wraps_one()) {
    co_return Located{context.fleet.servers().front(), std::move(name)};
  }
  for (const bool fresh : {false, true}) {
    for (const ListEntry& entry : co_await merged_list(context, upstream::prompt_list, fresh)) {
      if (entry.exposed == name) {
        co_return Located{entry.server, entry.original};
      }
    }
  }
  co_return tl::unexpected(Reply::error(ErrorCode::invalid_params, "Unknown prompt: " + name));
}

}  // namespace

async::Task<std::vector<Located>> locate_resource(const Context& context, std::string uri) {
  for (const auto& server : context.fleet.servers()) {
    if (context.services.wraps_one() || shows_app(*server, uri)) {
      co_return std::vector{Located{server, uri}};
    }
    if (const std::string prefix = qualified_prefix(server->name()); uri.starts_with(prefix)) {
      co_return std::vector{Located{server, uri.substr(prefix.size())}};
    }
  }
  for (const ListEntry& entry : co_await merged_list(context, upstream::resource_list, false)) {
    if (entry.exposed == uri) {
      co_return std::vector{Located{entry.server, uri}};
    }
  }
  std::vector<Located> candidates;
  const auto consider = [&](const std::shared_ptr<upstream::Server>& server) {
    if (std::ranges::count(candidates, server, &Located::server) == 0) {
      candidates.push_back({server, uri});
    }
  };
  for (const ListEntry& entry : co_await merged_list(context, upstream::template_list, false)) {
    if (fits_template(entry.exposed, uri)) {
      consider(entry.server);
    }
  }
  // A link in a tool's result need not be listed anywhere, but then its server is running.
  for (const auto& server : context.fleet.servers()) {
    if (server->is_running() && server->listing().greeting->capabilities["resources"]) {
      consider(server);
    }
  }
  co_return candidates;
}

Reply resource_not_found(const std::string& uri) {
  return Reply::error(ErrorCode::resource_not_found, "No server has this resource",
                      json::Object().add("uri", uri));
}

async::Task<Reply> list_merged(const Context& context, upstream::ListKind kind, Request request) {
  if (context.services.wraps_one()) {
    co_return co_await context.fleet.servers().front()->request(std::move(request), context.exchange);
  }
  const json::Value cursor = request.params["cursor"];
  co_return page_of(co_await merged_list(context, kind, !cursor), kind, cursor, context.budget);
}

async::Task<Reply> read_resource(const Context& context, Request request) {
  const std::string uri = request.params["uri"].string();
  Reply reply = resource_not_found(uri);
  for (const Located& located : co_await locate_resource(context, uri)) {
    reply = co_await located.server->request(
        located.name == uri ? request : with_member(request, "uri", located.name), context.exchange);
    if (!reply.is_error) {
      context.exchange->usage.receive(*located.server, request.method, reply);
      break;
    }
  }
  co_return co_await shape_reply(context,
                                 context.call(request.method, json::Object().add("uri", uri).document()),
                                 std::move(reply), &results::Shaper::shape_resource);
}

async::Task<Reply> get_prompt(const Context& context, Request request) {
  const std::string name = request.params["name"].string();
  const auto located = co_await locate_prompt(context, name);
  if (!located) {
    co_return located.error();
  }
  Reply reply =
      co_await located->server->request(with_member(request, "name", located->name), context.exchange);
  context.exchange->usage.receive(*located->server, request.method, reply);
  const auto arguments =
      json::Object().add("name", name).add("arguments", request.params["arguments"]).document();
  co_return co_await shape_reply(context, context.call(request.method, arguments), std::move(reply),
                                 &results::Shaper::shape_prompt);
}

async::Task<Reply> complete(const Context& context, Request request) {
  const json::Value ref = request.params["ref"];
  const std::string_view key = ref["type"].is("ref/prompt") ? "name" : "uri";
  tl::expected<Located, Reply> located = tl::unexpected(resource_not_found(ref[key].string()));
  if (key == "name") {
    located = co_await locate_prompt(context, ref[key].string());
  } else if (const auto candidates = co_await locate_resource(context, ref[key].string());
             !candidates.empty()) {
    located = candidates.front();
  }
  if (!located) {
    co_return located.error();
  }
  co_return co_await located->server->request(
      with_member(request, "ref", json::Object(ref).set(key, located->name)), context.exchange);
}

}  // namespace weir::gateway
