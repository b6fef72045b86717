#include "weir/upstream/connection.hpp"

#include <ranges>

#include "weir/base/log.hpp"
#include "weir/base/utf8.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::upstream {
namespace {

using protocol::ErrorCode;
using protocol::Message;
using protocol::Reply;
using transport::RequestId;

constexpr std::size_t max_open_questions = 64;

Answer broken(std::string message) {
  return tl::unexpected(transport::Failure{.message = std::move(message)});
}

Reply cancelled() {
  return Reply::error(ErrorCode::cancelled, "The request was cancelled");
}

}  // namespace

Result<std::shared_ptr<Connection>> Connection::open(async::Loop& loop, const config::Server& server,
                                                     Owner& owner) {
  if (!server.problem.empty()) {
    return fail("cannot start: {}", server.problem);
  }
  auto connection = std::make_shared<Connection>(loop, server, owner);
  if (const auto* remote = std::get_if<transport::Remote>(&server.endpoint)) {
    connection->channel_ = transport::connect(loop, *remote, *connection);
    return connection;
  }
  auto channel = transport::launch(loop, std::get<transport::Command>(server.endpoint), *connection);
  if (!channel) {
    return fail(channel.error());
  }
  connection->channel_ = *std::move(channel);
  return connection;
}

Connection::Connection(async::Loop& loop, const config::Server& server, Owner& owner)
    : loop_(loop), server_(server), owner_(owner) {}

async::Promise<Answer> Connection::request(Request request, std::shared_ptr<Exchange> exchange,
                                           Options options) {
  async::Promise<Answer> answer;
  if (closure_ || exchange->cancellation.is_set()) {
    answer.set(closure_ ? broken(*closure_) : cancelled());
    return answer;
  }
  const RequestId id = ++last_id_;
  const std::string_view revision = options.revision.value_or(revision_);
  if (request.params["_meta"]["progressToken"]) {
    request.params = protocol::with_meta(request.params.root(), "progressToken", id);
  }
  if (revision == protocol::modern_revision) {
    request.params = protocol::modern::with_client(request.params.root(), exchange->client);
  }
  channel_->send({.text = protocol::encode_request(id, request.method, request.params.root()),
                  .id = id,
                  .method = std::move(request.method),
                  .params = std::move(request.params),
                  .protocol_version = std::string(revision),
                  .input_schema = std::move(options.input_schema)});

  const async::Duration limit = options.deadline.value_or(server_.timeout);
  async::Timer deadline = loop_.after(limit, [this, id, limit] {
    give_up(id, "timed out", broken(fmt::format("did not answer within {} s", limit.count() / 1000)));
  });
  exchange->cancellation.then([weak = weak_from_this(), id](const std::string& reason) {
    if (const auto self = weak.lock()) {
      self->give_up(id, reason, cancelled());
    }
  });
  pending_.emplace(id, Pending{answer, std::move(exchange), std::move(deadline), revision_.empty()});
  return answer;
}

void Connection::notify(const Request& notification) {
  if (!closure_) {
    channel_->send({.text = protocol::encode_notification(notification.method, notification.params.root()),
                    .method = notification.method,
                    .params = notification.params,
                    .protocol_version = std::string(revision_)});
  }
}

async::Promise<bool> Connection::drained() {
  const async::Promise<bool> drained = drained_.emplace();
  if (pending_.empty()) {
    drained.set(true);
  }
  return drained;
}

async::Task<> Connection::close(std::shared_ptr<Connection> connection) {
  co_await connection->loop_.sleep({});
  connection->fail_all("was shut down");
  if (const auto channel = std::move(connection->channel_)) {
    co_await channel->close();
  }
}

void Connection::on_message(json::Document document, std::optional<RequestId> during) {
  if (document.root().is_array()) {
    for (const json::Value element : document.root()) {
      on_message(document.part(element), during);
    }
    return;
  }
  auto message = protocol::decode(document);
  // Some servers turn a numeric id into a string.
  const json::Value id = document["id"];
  const auto own_id = id.is_string()
                          ? json::Document::parse(id.string()).value_or(json::Document()).root().integer()
                          : id.integer();
  if (!message) {
    log("{}: skipped a line that is not JSON-RPC: {}", server_.name,
        utf8::prefix(document.root().raw(), 200));
    if (own_id && document["jsonrpc"] && !document["method"]) {
      settle(*own_id, broken("sent a malformed reply: " + message.error().message));
    }
  } else if (message->kind == Message::Kind::response) {
    settle(own_id.value_or(0), std::move(message->reply));
  } else if (message->kind == Message::Kind::notification) {
    on_notification({std::move(message->method), std::move(message->params)}, during);
  } else {
    loop_.spawn(
        answer(shared_from_this(), *std::move(message), attribute(during, &Exchange::takes_questions)));
  }
}

void Connection::on_notification(const Request& notification, std::optional<RequestId> during) {
  if (notification.method == "notifications/progress") {
    if (const auto found = pending_.find(notification.params["progressToken"].integer().value_or(0));
        found != pending_.end()) {
      found->second.exchange->notify(notification);
    }
  } else if (notification.method == "notifications/cancelled") {
    const json::Value id = notification.params["requestId"];
    if (era() == protocol::Era::modern) {
      // This is how a modern server ends a subscription.
      settle(id.integer().value_or(0), cancelled());
    } else if (const auto found = questions_.find(protocol::id_text(id)); found != questions_.end()) {
      found->second.set(notification.params["reason"].string());
    }
  } else if (const auto exchange = notification.method == "notifications/message"
                                       ? attribute(during, &Exchange::takes_logs)
                                       : nullptr) {
    exchange->notify(notification);
  } else {
    owner_.on_notification(notification);
  }
}

/// stdio does not say which request a server's message belongs to, so the newest one that can take it does.
/// All are the same caller's, and the answer reaches the server whichever carries it.
std::shared_ptr<Exchange> Connection::attribute(std::optional<RequestId> during,
                                                bool (Exchange::*takes)() const) const {
  for (const auto& [id, pending] : std::views::reverse(pending_)) {
    if (during.value_or(id) == id && (*pending.exchange.*takes)()) {
      return pending.exchange;
    }
  }
  return nullptr;
}

async::Task<> Connection::answer(std::shared_ptr<Connection> self, Message question,
                                 std::shared_ptr<Exchange> exchange) {
  const Cancellation withdrawn;
  const Request request{question.method, question.params};
  Reply reply = Reply::result();
  if (self->questions_.size() >= max_open_questions) {
    reply = Reply::error(ErrorCode::too_many_requests,
                         fmt::format("More than {} open requests", max_open_questions));
  } else if (request.method != "ping") {
    self->questions_[question.id] = withdrawn;
    reply = co_await (exchange ? exchange->ask(request, withdrawn)
                               : self->owner_.on_question(request, withdrawn));
    self->questions_.erase(question.id);
  }
  if (!withdrawn.is_set() && !self->closure_) {
    self->channel_->send({.text = protocol::encode_reply(question.id, reply),
                          .protocol_version = std::string(self->revision_)});
  }
}

void Connection::on_failure(RequestId id, transport::Failure failure) {
  if (failure.kind == transport::Failure::Kind::session_expired) {
    owner_.on_expired(*this);
  }
  settle(id, tl::unexpected(std::move(failure)));
}

void Connection::on_closed(Error cause) {
  const auto self = shared_from_this();
  closure_ = cause.message;
  owner_.on_closed(*this);
  fail_all(std::move(cause.message));
}

void Connection::give_up(RequestId id, const std::string& reason, Answer answer) {
  const auto found = pending_.find(id);
  if (found == pending_.end()) {
    return;
  }
  if (!closure_ && !channel_->abandon(id) && !found->second.is_handshake) {
    json::Object params;
    params.add("requestId", id);
    notify({"notifications/cancelled", (reason.empty() ? params : params.add("reason", reason)).document()});
  }
  settle(id, std::move(answer));
}

void Connection::settle(RequestId id, Answer answer) {
  if (const auto entry = pending_.extract(id)) {
    if (drained_ && pending_.empty()) {
      loop_.post([drained = *drained_] { drained.set(true); });
    }
    entry.mapped().answer.set(std::move(answer));
  }
}

void Connection::fail_all(std::string cause) {
  closure_ = closure_.value_or(std::move(cause));
  for (const auto& [id, withdrawn] : std::exchange(questions_, {})) {
    withdrawn.set("the server has gone");
  }
  while (!pending_.empty()) {
    settle(pending_.begin()->first, broken(*closure_));
  }
}

}  // namespace weir::upstream
