#include "weir/gateway/listen.hpp"

#include <algorithm>
#include <set>

#include "weir/async/wait.hpp"
#include "weir/gateway/greeting.hpp"
#include "weir/gateway/subscriber.hpp"
#include "weir/gateway/tasks.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::gateway {
namespace {

using protocol::ErrorCode;
using protocol::Reply;
using protocol::modern::subscription_key;
using upstream::Request;

/// To a legacy server each is a request, and over HTTP a connection.
constexpr std::size_t subscribed_at_once = 256;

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

class Listener final : public Subscriber {
public:
  Listener(const Context& context, std::string id)
      : Subscriber(context.exchange->client, context.exchange->outlet(), nullptr),
        context_(context),
        id_(std::move(id)) {}

  /// Subscribes to what the servers can announce, and tells the host which that is.
  async::Task<> open(json::Value asked, json::Value capabilities) {
    json::Object filter;
    for (const ListChange& change : list_changes) {
      if (asked[change.flag].is_true() && capabilities[change.capability]["listChanged"].is_true()) {
        filter.add(change.flag, true);
      }
    }
    if (capabilities["resources"]["subscribe"].is_true()) {
      filter.add("resourceSubscriptions",
                 co_await accept(asked["resourceSubscriptions"], &Listener::add_resource));
    }
    filter_ = filter.add("taskIds", co_await accept(asked["taskIds"], &Listener::add_task)).document();
    tell({"notifications/subscriptions/acknowledged",
          json::Object().add("notifications", filter_).document()});
  }

  /// A task's status may hold its result, so it waits here to be shaped.
  async::Task<> relay_tasks() {
    while (!has_ended_) {
      if (statuses_.empty()) {
        co_await (news_ = {});
        continue;
      }
      auto next = statuses_.extract(statuses_.begin());
      tell({std::string(task_changed),
            co_await shape_task_status(context_, tasks_.at(next.key()), std::move(next.mapped()))});
    }
  }

  void end() {
    has_ended_ = true;
    news_.set(true);
  }

  void release() {
    unsubscribe_all(context_.services.loop);
    for (const auto& [id, origin] : std::exchange(tasks_, {})) {
      context_.services.loop.spawn(origin.server->drop_task(id));
    }
  }

private:
  using Add = async::Task<> (Listener::*)(std::string, json::Array&);

  /// The names that `add` accepts; absent if there are none.
  async::Task<json::Item> accept(json::Value names, Add add) {
    std::set<std::string> seen;
    json::Array accepted;
    for (auto next = names.begin(); next != names.end() && !has_ended_;) {
      std::vector<async::Task<>> adding;
      for (; next != names.end() && adding.size() < subscribed_at_once; ++next) {
        if (seen.insert((*next).string()).second) {
          adding.push_back((this->*add)((*next).string(), accepted));
        }
      }
      co_await async::start_all(context_.services.loop, std::move(adding));
    }
    co_return accepted.empty() ? json::Item(json::Value()) : accepted;
  }

  async::Task<> add_resource(std::string uri, json::Array& accepted) {
    if (!(co_await subscribe(context_, uri)).is_error) {
      accepted.add(uri);
    }
  }

  async::Task<> add_task(std::string id, json::Array& accepted) {
    const auto origin = co_await find_task(context_, id);
    // A notification does not say which server sent it, so a task that shares its id has to be polled.
    if (!origin || id_at_server(id, *origin) != id) {
      co_return;
    }
    // The server may announce a status before weir has acknowledged anything.
    tasks_.emplace(id, *origin);
    if (co_await origin->server->follow_task(id)) {
      accepted.add(id);
    } else {
      tasks_.erase(id);
      statuses_.erase(id);
    }
  }

  void pass_on(const Request& notification) override {
    if (notification.method == task_changed) {
      if (const std::string task = notification.params["taskId"].string(); tasks_.contains(task)) {
        statuses_[task] = notification.params;
        news_.set(true);
      }
      return;
    }
    const auto* change = std::ranges::find(list_changes, notification.method, &ListChange::method);
    if (change != list_changes.end() ? bool(filter_[change->flag])
                                     : notification.method == resource_updated && filter_.root()) {
      tell(notification);
    }
  }

  void tell(const Request& notification) {
    send(notification.method,
         protocol::with_meta(notification.params.root(), subscription_key, json::Raw{id_}));
  }

  const Context& context_;
  std::string id_;
  /// Absent until it has been acknowledged.
  json::Document filter_;
  std::map<std::string, TaskOrigin> tasks_;
  /// Those not sent yet. Each says all there is to say, so it replaces an earlier one.
  std::map<std::string, json::Document> statuses_;
  async::Promise<bool> news_;
  bool has_ended_ = false;
};

}  // namespace

async::Task<Reply> listen(const Context& context, std::string id, json::Document params) {
  const json::Value asked = params["notifications"];
  if (!asked.is_object()) {
    co_return Reply::error(ErrorCode::invalid_params, "subscriptions/listen needs notifications, an object");
  }
  if (asked["resourceSubscriptions"].size() + asked["taskIds"].size() > max_subscriptions) {
    co_return Reply::error(ErrorCode::too_many_requests,
                           fmt::format("More than {} subscriptions", max_subscriptions));
  }
  const auto greeting = co_await greet(context);
  if (!greeting) {
    co_return greeting.error();
  }
  const auto listener = std::make_shared<Listener>(context, id);
  const auto end = [weak = std::weak_ptr(listener)](const auto& /*cause*/) {
    if (const auto open = weak.lock()) {
      open->end();
    }
  };
  context.exchange->cancellation.then(end);
  context.exchange->draining.then(end);
  context.tenant.add_host(listener);
  co_await listener->open(asked, greeting->capabilities.root());
  co_await listener->relay_tasks();
  listener->release();
  co_return Reply{protocol::with_meta({}, subscription_key, json::Raw{id})};
}

}  // namespace weir::gateway
