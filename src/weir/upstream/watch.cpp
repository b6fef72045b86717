#include "weir/upstream/watch.hpp"

#include "weir/async/wait.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using protocol::Era;
using protocol::Reply;

constexpr async::Duration acknowledgement_limit = 2s;
constexpr async::Duration reopen_delay = 1s;
constexpr async::Duration stream_limit = 24h;

}  // namespace

async::Task<> Watch::attach(std::shared_ptr<Connection> connection, json::Document capabilities) {
  connection_ = connection;
  capabilities_ = std::move(capabilities);
  if (connection->era() == Era::modern) {
    co_await listen();
    co_return;
  }
  for (const auto& [uri, count] : std::map(uris_)) {
    co_await tell("resources/subscribe", uri);
  }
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
  if (const auto found = uris_.find(uri); found != uris_.end() && --found->second == 0) {
    uris_.erase(found);
    co_await tell("resources/unsubscribe", uri);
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

/// A stream's filter is fixed, so a new stream replaces the old.
async::Task<> Watch::listen() {
  json::Object filter;
  for (const std::string_view list : {"tools", "prompts", "resources"}) {
    if (capabilities_[list]["listChanged"].is_true()) {
      filter.add(fmt::format("{}ListChanged", list), true);
    }
  }
  json::Array uris;
  for (const auto& [uri, count] : uris_) {
    uris.add(uri);
  }
  if (!uris.empty()) {
    filter.add("resourceSubscriptions", uris);
  }
  const auto stream = std::make_shared<Exchange>(client_);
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
