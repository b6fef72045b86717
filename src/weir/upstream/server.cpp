// A server's life: starting, listing, and what it sends unasked. Requests are in server_requests.cpp.
#include "weir/upstream/server.hpp"

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/protocol/modern.hpp"
#include "weir/upstream/handshake.hpp"
#include "weir/upstream/input.hpp"

namespace weir::upstream {

using protocol::Era;
using protocol::Reply;

Server::Server(async::Loop& loop, const config::Server& config, protocol::Client client, Audience& audience,
               Roots roots)
    : loop_(loop),
      config_(config),
      client_(std::move(client)),
      audience_(&audience),
      roots_passed_(roots),
      parking_(loop),
      watch_(loop, client_) {
  client_.log_level.clear();
  if (roots == Roots::never) {
    client_ = without_roots(client_);
  }
}

void Server::start() {
  connect();
}

void Server::assume(Listing listing) {
  if (listed_.is_set()) {
    return;
  }
  if (!listing_.greeting) {
    listing_.greeting = std::move(listing.greeting);
  }
  listing_.lists.merge(listing.lists);
  listing_.failure = std::move(listing.failure);
  listing_.saved = listing.saved;
  on_changed();
}

async::Promise<Server::Opened> Server::connect() {
  if (opening_) {
    return *opening_;
  }
  async::Promise<Opened> opened;
  if (audience_ == nullptr) {
    opened.set(fail("was shut down"));
  } else {
    opening_ = opened;
    loop_.spawn(open(opened));
  }
  return opened;
}

async::Task<> Server::open(async::Promise<Opened> opened) {
  const auto self = shared_from_this();
  const Era era = config_.era.value_or(client_.era());
  roots_given_.reset();
  const std::string token = login_token();
  Opened connection = co_await open_in(era, config_.era.has_value());
  if (!connection && !config_.era && era == Era::modern && newcomer_ && newcomer_->is_closed() &&
      audience_ != nullptr) {
    // Some legacy servers exit when they are probed.
    connection = co_await open_in(Era::legacy, true);
  }
  newcomer_.reset();
  if (!connection) {
    opening_.reset();
    if (audience_ != nullptr &&
        std::exchange(listing_.failure, connection.error().message) != listing_.failure) {
      log("{}: {}", name(), listing_.failure);
      on_changed();
    }
    watch_for_login(token);
    opened.set(connection);
    co_return;
  }
  connection_ = *connection;
  log_level_.clear();
  settled_ = async::start(loop_, let_roots_arrive(async::start(loop_, fetch(tool_list))));
  const auto attached = async::start(loop_, watch_.attach(*connection, listing_.greeting->capabilities));
  opened.set(connection);
  greeted_.set(true);
  co_await attached;
}

async::Task<Server::Opened> Server::open_in(Era era, bool only) {
  Opened connection = Connection::open(loop_, config_, *this);
  if (!connection) {
    co_return connection;
  }
  newcomer_ = *connection;
  auto greeting = co_await greet(loop_, **connection, client_, era, only, remote() != nullptr);
  if (!greeting) {
    loop_.spawn(Connection::close(*connection));
    co_return fail(greeting.error());
  }
  listing_.greeting = *std::move(greeting);
  co_return connection;
}

async::Task<> Server::refresh(ListKind kind) {
  const auto self = shared_from_this();
  const auto used = connection_;
  co_await fetch(kind);
  if (retired_.contains(used)) {
    co_await fetch(kind);
  }
}

async::Task<> Server::fetch(ListKind kind) {
  const auto self = shared_from_this();
  const Opened connection = connection_ ? connection_ : co_await connect();
  if (!connection) {
    co_return;
  }
  auto& [started, kept] = fetches_[kind.member];
  const int number = ++started;
  const std::string token = login_token();
  const auto list = co_await fetch_list(**connection, client_, kind, name());
  if (number < kept || audience_ == nullptr) {
    co_return;
  }
  kept = number;
  const bool is_offered = bool(listing_.greeting->capabilities[kind.capability]);
  if (!list && is_offered) {
    log("{}: {}", name(), list.error().message);
  }
  if (list) {
    listing_.lists[kind.member] = kind.member == tool_list.member ? without_bad_marks(*list) : *list;
  }
  if (kind.member == tool_list.member) {
    listing_.failure = list || !is_offered ? "" : list.error().message;
    listing_.saved = std::chrono::system_clock::now();
    watch_for_login(token);
    on_changed();
  } else {
    audience_->on_listing_changed(*this);
  }
}

void Server::on_changed() {
  if (audience_ != nullptr) {
    audience_->on_listing_changed(*this);
  }
  greeted_.set(true);
  listed_.set(true);
}

void Server::on_notification(const Request& notification) {
  if (audience_ == nullptr) {
    return;
  }
  if (notification.method == "notifications/subscriptions/acknowledged") {
    watch_.on_acknowledged(notification.params);
    return;
  }
  if (notification.method == "notifications/tools/list_changed") {
    loop_.spawn(refresh_tools_soon());
  }
  const bool is_tagged = bool(notification.params["_meta"][protocol::modern::subscription_key]);
  audience_->notify(
      {notification.method, is_tagged ? protocol::with_meta(notification.params.root(),
                                                            protocol::modern::subscription_key, json::Value())
                                      : notification.params});
}

/// Servers announce changes in bursts, one for each tool.
async::Task<> Server::refresh_tools_soon() {
  if (std::exchange(tools_are_stale_, true)) {
    co_return;
  }
  const auto self = shared_from_this();
  co_await loop_.sleep({});
  tools_are_stale_ = false;
  if (connection_) {
    co_await refresh(tool_list);
  }
}

async::Task<Reply> Server::on_question(Request question, Cancellation withdrawn) {
  const auto self = shared_from_this();
  if (question.method == "roots/list" && roots_passed_ != Roots::always) {
    co_return Exchange::refusal(question);
  }
  const async::Promise<bool> given;
  if (question.method == "roots/list" && (client_.era() == Era::legacy || (roots_ && roots_->is_set()))) {
    roots_given_ = given;
  }
  if (client_.era() == Era::legacy && audience_ != nullptr) {
    Reply reply = co_await audience_->ask(std::move(question), withdrawn);
    given.set(true);
    co_return reply;
  }
  if (question.method != "roots/list" || !client_.capabilities["roots"]) {
    co_return Exchange::refusal(question);
  }
  // A modern host can be asked only during a call, so this waits for the next one.
  if (!roots_) {
    roots_.emplace();
  }
  const async::Promise<Reply> answer;
  roots_->then([answer](const Reply& roots) { answer.set(roots); });
  withdrawn.then(
      [answer, question](const std::string& /*reason*/) { answer.set(Exchange::refusal(question)); });
  Reply reply = co_await answer;
  roots_asked_in_vain_ = withdrawn.is_set();
  given.set(true);
  co_return reply;
}

void Server::on_closed(Connection& connection) {
  if (&connection == connection_.get()) {
    opening_.reset();
    loop_.spawn(Connection::close(std::exchange(connection_, nullptr)));
  }
}

async::Task<> Server::close() {
  const auto self = shared_from_this();
  audience_ = nullptr;
  opening_.reset();
  login_watch_ = {};
  for (const auto& connection : retired_) {
    loop_.spawn(Connection::close(connection));
  }
  if (const auto connection = connection_ ? std::exchange(connection_, nullptr) : newcomer_) {
    co_await Connection::close(connection);
  }
}

}  // namespace weir::upstream
