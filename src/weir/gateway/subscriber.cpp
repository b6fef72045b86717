#include "weir/gateway/subscriber.hpp"

#include <algorithm>

#include "weir/gateway/resources.hpp"

namespace weir::gateway {

using protocol::Reply;

void Subscriber::notify(const upstream::Request& notification) {
  if (notification.method != resource_updated) {
    pass_on(notification);
    return;
  }
  // The update may be of a part of the resource.
  const std::string uri = notification.params["uri"].string();
  const auto found = std::ranges::find_if(
      subscriptions_, [&](const auto& entry) { return uri.starts_with(entry.second.uri); });
  if (found != subscriptions_.end()) {
    const std::string exposed = found->first + uri.substr(found->second.uri.size());
    pass_on({notification.method, json::Object(notification.params.root()).set("uri", exposed).document()});
  }
}

void Subscriber::pass_on(const upstream::Request& notification) {
  // That is for a modern host which shares the server, and its result is not shaped yet.
  if (notification.method != task_changed) {
    HostExchange::notify(notification);
  }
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
