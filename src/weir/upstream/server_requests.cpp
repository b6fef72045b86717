// Requests to a server, bridged where the host's era is not the server's.
#include "weir/async/wait.hpp"
#include "weir/protocol/legacy.hpp"
#include "weir/protocol/modern.hpp"
#include "weir/upstream/input.hpp"
#include "weir/upstream/server.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using protocol::Era;
using protocol::Reply;

/// Nothing tells when a server has put its new roots to use.
constexpr async::Duration roots_settling = 100ms;
constexpr async::Duration roots_patience = 5s;

/// Where either side is legacy, no `resultType` can mean that more is to come. Left in, it would let the
/// result pass unshaped.
Reply as_final(Reply reply) {
  return reply.is_error || reply.is_complete()
             ? std::move(reply)
             : Reply::result(json::Object(reply.body.root()).erase("resultType"));
}

}  // namespace

async::Task<Reply> Server::request(Request request, std::shared_ptr<Exchange> exchange) {
  const auto self = shared_from_this();
  if (roots_passed_ == Roots::never) {
    exchange->client = without_roots(std::move(exchange->client));
    request = without_roots(std::move(request));
  }
  if (Parking::is_retry(request)) {
    co_return co_await parking_.resume(std::move(request), std::move(exchange));
  }
  const Opened connection = co_await connect();
  if (!connection) {
    co_return unavailable(connection.error().message);
  }
  co_await settled_;
  const Era host = exchange->client.era();
  if (host == (*connection)->era() || !protocol::modern::may_ask_for_input(request.method)) {
    co_return co_await send_as_tool_needs(std::move(request), std::move(exchange));
  }
  if (host == Era::modern) {
    co_return co_await parking_.start(std::bind_front(&Server::send_with_roots_known, self),
                                      std::move(request), std::move(exchange));
  }
  const Reply reply =
      as_final(co_await send_gathering_input(std::bind_front(&Server::send, self), request, exchange));
  const bool wraps = reply.body["structuredContent"].is_object() &&
                     protocol::legacy::wraps_output(definition_of(request).root());
  co_return wraps ? protocol::legacy::wrap_output(reply) : reply;
}

/// A legacy server that wants roots asks for them once greeted, and so before it lists its tools.
async::Task<> Server::let_roots_arrive(async::Promise<bool> listed) {
  const auto self = shared_from_this();
  if (!connection_ || connection_->era() != Era::legacy || !client_.capabilities["roots"]) {
    co_return;
  }
  co_await async::wait_for(loop_, listed, roots_patience);
  if (roots_given_) {
    co_await async::wait_for(loop_, *roots_given_, roots_patience);
    co_await loop_.sleep(roots_settling);
  }
}

async::Task<Reply> Server::send_with_roots_known(Request request, std::shared_ptr<Exchange> exchange) {
  if (roots_ && !roots_->is_set()) {
    const Reply roots = co_await exchange->ask({"roots/list", {}}, exchange->cancellation);
    if (!roots.is_error) {
      roots_->set(roots);
      if (std::exchange(roots_asked_in_vain_, false)) {
        notify({"notifications/roots/list_changed", {}});
      }
      co_await loop_.sleep(roots_settling);
    }
  }
  co_return co_await send_as_tool_needs(std::move(request), std::move(exchange));
}

/// A legacy tool that runs only as a task is waited for, when the host did not ask for a task.
async::Task<Reply> Server::send_as_tool_needs(Request request, std::shared_ptr<Exchange> exchange) {
  if (!listing_.greeting->capabilities["tasks"] || request.params["task"] ||
      !definition_of(request)["execution"]["taskSupport"].is("required")) {
    co_return co_await send(std::move(request), std::move(exchange));
  }
  request.params = json::Object(request.params.root()).set("task", json::Object()).document();
  const Reply created = co_await send(std::move(request), exchange);
  if (created.is_error || !created.body["task"]) {
    co_return created;
  }
  const auto task = json::Object().add("taskId", created.body["task"]["taskId"]).document();
  const Reply reply = co_await send({"tasks/result", task}, exchange);
  if (exchange->cancellation.is_set()) {
    co_await send({"tasks/cancel", task}, std::make_shared<Exchange>(client_));
  }
  co_return reply;
}

async::Task<Reply> Server::send(Request request, std::shared_ptr<Exchange> exchange) {
  const bool needs_headers = remote() != nullptr && request.method == "tools/call";
  for (bool may_retry = true;; may_retry = false) {
    const Opened connection = co_await connect();
    if (!connection) {
      co_return unavailable(connection.error().message);
    }
    if (exchange->client.log_level != log_level_) {
      co_await set_log_level(exchange->client);
    }
    Connection::Options options;
    if (needs_headers && (*connection)->era() == Era::modern) {
      co_await listed_;
      const json::Document definition = definition_of(request);
      options.input_schema = definition.part(definition["inputSchema"]);
    }
    const Answer answer = co_await (*connection)->request(request, exchange, options);
    // In these two cases the server has said that it did not run the request.
    if (may_retry && !answer && answer.error().kind == transport::Failure::Kind::session_expired) {
      continue;
    }
    if (may_retry && needs_headers && answer && answer->has_code(protocol::ErrorCode::header_mismatch)) {
      co_await refresh(tool_list);
    } else if (answer && request.method == tool_list.method && answer->body["tools"].is_array()) {
      const json::Document tools = without_bad_marks(answer->body.part(answer->body["tools"]));
      co_return Reply::result(json::Object(answer->body.root()).set("tools", tools));
    } else if (!answer) {
      co_return unavailable(answer.error().message);
    } else {
      co_return (*connection)->era() == Era::legacy ? as_final(*answer) : *answer;
    }
  }
}

void Server::notify(const Request& notification) {
  if (connection_ && connection_->era() == Era::legacy) {
    connection_->notify(notification);
  }
}

async::Task<> Server::set_log_level(protocol::Client client) {
  const auto connection = connection_;
  if (connection && connection->era() == Era::legacy && !client.log_level.empty() &&
      listing_.greeting->capabilities["logging"]) {
    log_level_ = client.log_level;
    co_await connection->request({"logging/setLevel", json::Object().add("level", log_level_).document()},
                                 std::make_shared<Exchange>(client_), {.deadline = 5s});
  }
}

async::Task<Reply> Server::subscribe(std::string uri) {
  const auto self = shared_from_this();
  const Opened connection = co_await connect();
  co_return connection ? co_await watch_.subscribe(std::move(uri)) : unavailable(connection.error().message);
}

async::Task<> Server::unsubscribe(std::string uri) {
  const auto self = shared_from_this();
  co_await watch_.unsubscribe(std::move(uri));
}

async::Task<bool> Server::follow_task(std::string id) {
  const auto self = shared_from_this();
  const Opened connection = co_await connect();
  if (!connection || (*connection)->era() != Era::modern) {
    co_return false;
  }
  co_return co_await watch_.follow_task(std::move(id));
}

async::Task<> Server::drop_task(std::string id) {
  const auto self = shared_from_this();
  co_await watch_.drop_task(std::move(id));
}

json::Document Server::definition_of(const Request& request) const {
  const json::Document tools = listing_.list(tool_list);
  const std::string name = request.params["name"].string();
  for (const json::Value tool : request.method == "tools/call" ? tools.root() : json::Value()) {
    if (tool["name"].is(name)) {
      return tools.part(tool);
    }
  }
  return {};
}

Reply Server::unavailable(std::string_view cause) const {
  return Reply::error(protocol::ErrorCode::server_unavailable, fmt::format("Server '{}': {}", name(), cause));
}

}  // namespace weir::upstream
