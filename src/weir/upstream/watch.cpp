#include "weir/upstream/watch.hpp"

#include "weir/async/wait.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using protocol::Era;
using protocol::Reply;

constexpr async::Duration acknowledgement_limit = 2s;
constexpr async::Duration reopen_delay = 1s;
constexpr async::Duration stream_limit = 24h;

using Counts = std::map<std::string, std::size_t>;

/// True if that was the last who wanted it.
bool release(Counts& counts, const std::string& key) {
  const auto found = counts.find(key);
  return found != counts.end() && --found->second == 0 && counts.erase(key) > 0;
}

/// Hosts of several kinds share a modern server, and the first of them may know nothing of tasks.
protocol::Client taking_tasks(protocol::Client client) {
  const auto extensions =
      json::Object(client.capabilities["extensions"]).set(protocol::modern::tasks_extension, json::Object());
  client.revision = protocol::modern_revision;
  client.capabilities = json::Object(client.capabilities.root()).set("extensions", extensions).document();
  return client;
}

/// Absent if there are none.
json::Item keys_of(const Counts& counts) {
  json::Array keys;
  for (const auto& [key, count] : counts) {
    keys.add(key);
  }
  return keys.empty() ? json::Item(json::Value()) : keys;
}

}  // namespace

Watch::Watch(async::Loop& loop, protocol::Client client) : loop_(loop), client_(std::move(client)) {
  renewed_.set(true);
}

async::Task<> Watch::attach(std::shared_ptr<Connection> connection, json::Document capabilities) {
  connection_ = connection;
  capabilities_ = std::move(capabilities);
  if (connection->era() == Era::modern) {
    const async::Promise<bool> opened = async::start(loop_, replace_stream());
    if (!is_renewal_due_) {
      renewed_ = opened;
    }
    co_await opened;
    co_return;
  }
  for (const auto& [uri, count] : std::map(uris_)) {
    co_await tell("resources/subscribe", uri);
  }
}

void Watch::on_acknowledged(const json::Document& params) {
  accepted_tasks_.clear();
  for (const json::Value id : params["notifications"]["taskIds"]) {
    accepted_tasks_.insert(id.string());
  }
  acknowledged_.set(true);
}

async::Task<Reply> Watch::subscribe(std::string uri) {
  if (uris_[uri]++ > 0) {
    co_return Reply::result();
  }
  const Answer answer = co_await tell("resources/subscribe", uri);
  if (!answer || answer->is_error) {
    uris_.erase(uri);
  }
  co_return answer ? *answer : Reply::error(protocol::ErrorCode::server_unavailable, answer.error().message);
}

async::Task<> Watch::unsubscribe(std::string uri) {
  if (release(uris_, uri)) {
    co_await tell("resources/unsubscribe", uri);
  }
}

async::Task<bool> Watch::follow_task(std::string id) {
  if (tasks_[id]++ == 0 || !accepted_tasks_.contains(id)) {
    co_await listen();
  }
  const bool is_accepted = accepted_tasks_.contains(id);
  if (!is_accepted) {
    release(tasks_, id);
  }
  co_return is_accepted;
}

async::Task<> Watch::drop_task(std::string id) {
  if (release(tasks_, id)) {
    co_await listen();
  }
}

async::Task<Answer> Watch::tell(std::string method, std::string uri) {
  const auto connection = connection_.lock();
  if (connection && connection->era() == Era::legacy) {
    co_return co_await connection->request({std::move(method), json::Object().add("uri", uri).document()},
                                           std::make_shared<Exchange>(client_), {});
  }
  co_await listen();
  co_return Reply::result();
}

/// Changes that come together share one new stream, since each stream names everything that is watched.
async::Task<> Watch::listen() {
  if (std::exchange(is_renewal_due_, true)) {
    co_await renewed_;
    co_return;
  }
  const async::Promise<bool> renewed;
  co_await std::exchange(renewed_, renewed);
  co_await loop_.sleep({});
  is_renewal_due_ = false;
  co_await replace_stream();
  renewed.set(true);
}

/// A stream's filter is fixed, so a new stream replaces the old.
async::Task<> Watch::replace_stream() {
  json::Object filter;
  for (const std::string_view list : {"tools", "prompts", "resources"}) {
    if (capabilities_[list]["listChanged"].is_true()) {
      filter.add(fmt::format("{}ListChanged", list), true);
    }
  }
  filter.add("resourceSubscriptions", keys_of(uris_)).add("taskIds", keys_of(tasks_));
  const auto stream = std::make_shared<Exchange>(tasks_.empty() ? client_ : taking_tasks(client_));
  const Cancellation previous = std::exchange(stream_, stream->cancellation);
  if (!filter.empty()) {
    acknowledged_ = {};
    loop_.spawn(keep_listening(
        stream, {"subscriptions/listen", json::Object().add("notifications", filter).document()}));
    co_await async::wait_for(loop_, acknowledged_, acknowledgement_limit);
  }
  previous.set("");
}

async::Task<> Watch::keep_listening(std::shared_ptr<Exchange> stream, Request request) {
  // Whatever ends this watch closes the connection first, so only copies are used from here on.
  const auto connection = connection_.lock();
  const async::Promise<bool> acknowledged = acknowledged_;
  async::Loop& loop = loop_;
  while (connection && !connection->is_closed() && !stream->cancellation.is_set()) {
    co_await connection->request(request, stream, {.deadline = stream_limit});
    if (!acknowledged.is_set()) {
      acknowledged.set(false);
      break;
    }
    co_await loop.sleep(reopen_delay);
  }
}

}  // namespace weir::upstream
