#include "weir/gateway/session.hpp"

#include "weir/async/backlog.hpp"
#include "weir/base/log.hpp"
#include "weir/gateway/dispatch.hpp"
#include "weir/gateway/listen.hpp"
#include "weir/gateway/shaping.hpp"
#include "weir/gateway/tools.hpp"
#include "weir/protocol/legacy.hpp"
#include "weir/protocol/modern.hpp"
#include "weir/transport/parse_message.hpp"

namespace weir::gateway {
namespace {

using protocol::Era;
using protocol::ErrorCode;
using protocol::Message;
using protocol::Reply;

Response respond(std::string_view id, const Reply& reply) {
  return {protocol::encode_reply(id, reply), reply.is_error ? reply.body["code"].integer() : std::nullopt};
}

async::Task<Response> respond_in_era(async::Loop& loop, const Message& request,
                                     const protocol::Client& client, const Reply& reply) {
  const auto encode = [&] {
    return respond(request.id, client.era() == Era::modern
                                   ? protocol::modern::for_host(request.method, reply)
                                   : protocol::legacy::for_host(request.method, reply, client));
  };
  // Images and exempt results keep their size.
  const std::size_t bytes = reply.body.root().raw().size();
  if (bytes <= transport::slow_message_bytes) {
    co_return encode();
  }
  const async::Backlog::Share waiting(loop, bytes);
  co_return co_await loop.offload(encode);
}

const hosts::Profile& profile_for(const config::Config& config, const protocol::Client& client,
                                  json::Value params) {
  if (!config.host.empty()) {
    return **config.profiles.find(config.host);
  }
  return config.profiles.match({.client = client.info["name"].string(),
                                .version = client.info["version"].escaped(),
                                .model = params["_meta"]["x-codex-turn-metadata"]["model"].escaped()});
}

}  // namespace

Response refuse(std::string_view id, ErrorCode code, std::string_view message) {
  return respond(id.empty() ? "null" : id, Reply::error(code, message));
}

Session::Session(Gateway& gateway, Options options, std::shared_ptr<Outlet> unsolicited)
    : services_(gateway.services()),
      tenant_(gateway.tenant(options.caller)),
      options_(std::move(options)),
      subscriber_(std::make_shared<Subscriber>(protocol::Client(), std::move(unsolicited), questions_)) {}

void Session::receive(const json::Document& document, const std::shared_ptr<Outlet>& outlet) {
  if (!document.root().is_array() || document.root().empty()) {
    receive_one(document, outlet);
    return;
  }
  if (document.root().size() > max_open_requests) {
    outlet->finish(refuse({}, ErrorCode::invalid_request,
                          fmt::format("A batch has more than the limit of {} messages", max_open_requests)));
    return;
  }
  const auto batch = batch_outlet(outlet, document.root().size());
  for (const json::Value element : document.root()) {
    receive_one(document.part(element), batch);
  }
}

void Session::receive_one(const json::Document& document, const std::shared_ptr<Outlet>& outlet) {
  auto message = protocol::decode(document);
  // An answer has one of weir's ids. An error under it would pass for the reply to the host's own request.
  if (!message && !document["method"] && (document["result"] || document["error"])) {
    on_answer(document["id"], Reply::error(ErrorCode::invalid_request,
                                           "The host's answer is malformed: " + message.error().message));
    outlet->finish(std::nullopt);
    return;
  }
  if (!message) {
    outlet->finish(refuse(protocol::id_text(document["id"]), ErrorCode::invalid_request,
                          "Not a JSON-RPC message: " + message.error().message));
    return;
  }
  if (message->kind == Message::Kind::request) {
    services_.loop.spawn(serve(shared_from_this(), *std::move(message), outlet));
    return;
  }
  if (message->kind == Message::Kind::notification) {
    on_notification({message->method, message->params});
  } else {
    on_answer(document["id"], message->reply);
  }
  outlet->finish(std::nullopt);
}

void Session::on_answer(json::Value id, const Reply& answer) {
  if (const auto asked = questions_->open.find(id.integer().value_or(0)); asked != questions_->open.end()) {
    asked->second.set(answer);
  }
}

void Session::on_notification(const upstream::Request& notification) {
  if (notification.method == "notifications/cancelled") {
    if (const auto found = open_.find(protocol::id_text(notification.params["requestId"]));
        found != open_.end()) {
      found->second->cancellation.set(notification.params["reason"].string());
    }
  } else if (notification.method == "notifications/initialized") {
    questions_->host_is_ready.set(true);
  } else if (is_initialized_) {
    for (const auto& server : tenant_->fleet_for(subscriber_->client).servers()) {
      server->notify(notification);
    }
  }
}

async::Task<> Session::serve(std::shared_ptr<Session> self, Message message, std::shared_ptr<Outlet> outlet) {
  const auto admitted = self->admit(message, outlet);
  if (!admitted) {
    outlet->finish(respond(message.id, admitted.error()));
    co_return;
  }
  const std::shared_ptr<HostExchange>& exchange = *admitted;
  self->open_[message.id] = exchange;
  if (self->is_draining_) {
    exchange->draining.set(true);
  }
  Response response;
  try {
    exchange->usage.begin(self->services_.recorder.get(), message);
    const Reply reply = co_await self->handle(message, exchange);
    exchange->usage.answer(reply);
    response = co_await respond_in_era(self->services_.loop, message, exchange->client, reply);
  } catch (const std::exception& error) {
    log("{} failed: {}", message.method, error.what());
    response = refuse(message.id, ErrorCode::internal_error,
                      fmt::format("weir could not handle {}: {}", message.method, error.what()));
  }
  self->open_.erase(message.id);
  outlet->finish(exchange->cancellation.is_set() ? std::nullopt : std::optional(std::move(response)));
  exchange->usage.end(!exchange->cancellation.is_set());
  if (self->is_draining_ && self->open_.empty()) {
    self->drained_.set(true);
  }
}

tl::expected<std::shared_ptr<HostExchange>, Reply> Session::admit(Message& message,
                                                                  const std::shared_ptr<Outlet>& outlet) {
  if (open_.size() >= max_open_requests) {
    return tl::unexpected(
        Reply::error(ErrorCode::too_many_requests,
                     fmt::format("More than the limit of {} open requests", max_open_requests)));
  }
  if (open_.contains(message.id)) {
    return tl::unexpected(Reply::error(ErrorCode::invalid_request, "A request with this id is still open"));
  }
  const json::Document progress_token = message.params.part(message.params["_meta"]["progressToken"]);
  if (protocol::modern::claims(message.method, message.params.root())) {
    auto client = protocol::modern::read_client(message.params);
    if (!client || protocol::modern::removed(message.method)) {
      return tl::unexpected(client ? Reply::method_not_found(message.method) : client.error());
    }
    message.params = protocol::modern::without_client(message.params.root());
    return std::make_shared<HostExchange>(*std::move(client), outlet, nullptr, progress_token);
  }
  if (message.method == "initialize") {
    subscriber_->client = protocol::legacy::read_client(message.params);
    if (!std::exchange(is_initialized_, true)) {
      tenant_->add_host(subscriber_);
    }
  }
  return std::make_shared<HostExchange>(subscriber_->client, outlet, questions_, progress_token);
}

async::Task<Reply> Session::handle(const Message& message, const std::shared_ptr<HostExchange>& exchange) {
  if (message.method == "ping") {
    co_return Reply::result();
  }
  const Context context = context_for(message.params.root(), exchange);
  Reply reply = co_await route(context, message);
  // A tool has settings of its own. Any other error gets the host's budget, however it came about.
  if (reply.is_error && message.method != "tools/call") {
    co_return co_await shape_reply(context, context.call(message.method, {}), std::move(reply));
  }
  co_return reply;
}

async::Task<Reply> Session::route(const Context& context, const Message& message) {
  if (message.method == "subscriptions/listen") {
    co_return context.era() == Era::modern ? co_await listen(context, message.id, message.params)
                                           : Reply::method_not_found(message.method);
  }
  if (message.method == "resources/subscribe") {
    co_return co_await subscriber_->subscribe(context, message.params["uri"].string());
  }
  if (message.method == "resources/unsubscribe") {
    subscriber_->unsubscribe(services_.loop, message.params["uri"].string());
    co_return Reply::result();
  }
  if (message.method == "logging/setLevel") {
    co_return co_await set_log_level(context, message.params["level"]);
  }
  co_return co_await dispatch(context, {message.method, message.params});
}

async::Task<Reply> Session::set_log_level(const Context& context, json::Value level) {
  if (!protocol::is_log_level(level)) {
    co_return Reply::error(ErrorCode::invalid_params, "logging/setLevel needs level, such as info");
  }
  subscriber_->client.log_level = level.string();
  for (const auto& server : context.fleet.servers()) {
    co_await server->set_log_level(subscriber_->client);
  }
  co_return Reply::result();
}

async::Task<json::Document> Session::header_schema(protocol::Client client, json::Document params) {
  const Context context =
      context_for(params.root(), std::make_shared<HostExchange>(std::move(client), nullptr, nullptr));
  co_return co_await listed_header_schema(context, params["name"].string());
}

Context Session::context_for(json::Value params, const std::shared_ptr<HostExchange>& exchange) {
  const config::Config& config = services_.config;
  const hosts::Profile& profile = profile_for(config, exchange->client, params);
  const bool picks_catalog = options_.host_picks_catalog || !config.host.empty();
  return {
      .services = services_,
      .tenant = *tenant_,
      .fleet = tenant_->fleet_for(exchange->client),
      .exchange = exchange,
      .budget = config::budget_for(config.budget, profile),
      .catalog_key = {.toolset = options_.toolset, .host_searches = picks_catalog && profile.has_tool_search},
      .listed_phase =
          config.phases_change_list && exchange->client.era() == Era::legacy ? &listed_phase_ : nullptr};
}

async::Promise<bool> Session::drain() {
  const auto self = shared_from_this();
  is_draining_ = true;
  for (const auto& [id, exchange] : std::map(open_)) {
    exchange->draining.set(true);
  }
  questions_->host_is_ready.set(false);
  for (const auto& [id, answer] : std::map(questions_->open)) {
    answer.set(Reply::error(ErrorCode::internal_error, "The host has gone"));
  }
  subscriber_->unsubscribe_all(services_.loop);
  if (open_.empty()) {
    drained_.set(true);
  }
  return drained_;
}

void Session::close() {
  const auto self = shared_from_this();
  for (const auto& [id, exchange] : std::map(open_)) {
    exchange->cancellation.set("the host has gone");
  }
  drain();
}

}  // namespace weir::gateway
