#include "weir/gateway/subscriber.hpp"

#include <algorithm>

#include "weir/gateway/greeting.hpp"
#include "weir/gateway/resources.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;
using protocol::modern::subscription_key;

constexpr std::size_t max_subscriptions = 10000;

struct ListChange {
  std::string_view capability;
  std::string_view flag;
  std::string_view method;
};

constexpr std::array<ListChange, 3> list_changes = {{
    {"tools", "toolsListChanged", "notifications/tools/list_changed"},
    {"prompts", "promptsListChanged", "notifications/prompts/list_changed"},
    {"resources", "resourcesListChanged", "notifications/resources/list_changed"},
}};

}  // namespace

async::Task<Reply> Subscriber::listen(const Context& context, std::string id, json::Document params,
                                      async::Promise<bool> closing) {
  const json::Value asked = params["notifications"];
  if (!asked.is_object()) {
    co_return Reply::error(protocol::ErrorCode::invalid_params,
                           "subscriptions/listen needs notifications, an object");
  }
  const auto greeting = co_await greet(context);
  if (!greeting) {
    co_return greeting.error();
  }
  const auto self =
      std::make_shared<Subscriber>(context.exchange->client, context.exchange->outlet(), nullptr);
  json::Object filter;
  for (const ListChange& change : list_changes) {
    if (asked[change.flag].is_true() && greeting->capabilities[change.capability]["listChanged"].is_true()) {
      filter.add(change.flag, true);
    }
  }
  json::Array uris;
  for (const json::Value uri : asked["resourceSubscriptions"]) {
    if (greeting->capabilities["resources"]["subscribe"].is_true() &&
        !(co_await self->subscribe(context, uri.string())).is_error) {
      uris.add(uri);
    }
  }
  self->id_ = id;
  self->filter_ = (uris.empty() ? filter : filter.add("resourceSubscriptions", uris)).document();
  const auto acknowledgement = json::Object().add("notifications", self->filter_).document();
  self->send("notifications/subscriptions/acknowledged",
             protocol::with_meta(acknowledgement.root(), subscription_key, json::Raw{id}));
  context.tenant.add_host(self);

  const async::Promise<bool> ended;
  context.exchange->cancellation.then([ended](const std::string& /*reason*/) { ended.set(true); });
  closing.then([ended](bool /*closing*/) { ended.set(true); });
  co_await ended;
  self->unsubscribe_all(context.services.loop);
  co_return Reply{protocol::with_meta({}, subscription_key, json::Raw{id})};
}

void Subscriber::notify(const upstream::Request& notification) {
  upstream::Request shown = notification;
  if (notification.method == "notifications/resources/updated") {
    // The update may be of a part of the resource.
    const std::string uri = notification.params["uri"].string();
    const auto found = std::ranges::find_if(
        subscriptions_, [&](const auto& entry) { return uri.starts_with(entry.second.uri); });
    if (found == subscriptions_.end()) {
      return;
    }
    shown.params = json::Object(notification.params.root())
                       .set("uri", found->first + uri.substr(found->second.uri.size()))
                       .document();
  } else if (!wants(notification)) {
    return;
  }
  if (!id_.empty()) {
    shown.params = protocol::with_meta(shown.params.root(), subscription_key, json::Raw{id_});
  }
  HostExchange::notify(shown);
}

bool Subscriber::wants(const upstream::Request& notification) const {
  if (client.era() == protocol::Era::legacy) {
    return true;
  }
  const auto* change = std::ranges::find(list_changes, notification.method, &ListChange::method);
  return change != list_changes.end() && filter_[change->flag];
}

async::Task<Reply> Subscriber::subscribe(const Context& context, std::string uri) {
  if (subscriptions_.contains(uri)) {
    co_return Reply::result();
  }
  if (subscriptions_.size() >= max_subscriptions) {
    co_return Reply::error(protocol::ErrorCode::too_many_requests,
                           fmt::format("More than {} subscriptions", max_subscriptions));
  }
  Reply reply = resource_not_found(uri);
  for (const Located& candidate : co_await locate_resource(context, uri)) {
    subscriptions_[uri] = {candidate.server, candidate.name};
    reply = co_await candidate.server->subscribe(candidate.name);
    if (!reply.is_error) {
      break;
    }
    subscriptions_.erase(uri);
  }
  co_return reply;
}

void Subscriber::unsubscribe(async::Loop& loop, const std::string& uri) {
  if (const auto entry = subscriptions_.extract(uri)) {
    loop.spawn(entry.mapped().server->unsubscribe(entry.mapped().uri));
  }
}

void Subscriber::unsubscribe_all(async::Loop& loop) {
  while (!subscriptions_.empty()) {
    unsubscribe(loop, subscriptions_.begin()->first);
  }
}

}  // namespace weir::gateway
