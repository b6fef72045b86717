#include <cerrno>

#include <fcntl.h>
#include <hiredis.h>
#include <poll.h>

#include "weir/store/redis/client.hpp"

namespace weir::store::redis {
namespace {

constexpr timeval connect_timeout{.tv_sec = 1, .tv_usec = 0};
constexpr timeval silence_timeout{.tv_sec = 3, .tv_usec = 0};

void flatten(const redisReply& reply, Reply& values) {
  if (reply.type == REDIS_REPLY_INTEGER) {
    values.push_back(std::to_string(reply.integer));
  } else if (reply.type == REDIS_REPLY_ARRAY) {
    for (std::size_t index = 0; index < reply.elements; ++index) {
      flatten(*reply.element[index], values);
    }
  } else if (reply.type != REDIS_REPLY_NIL) {
    values.emplace_back(reply.str, reply.len);
  }
}

Result<Reply> round_trip(redisContext& connection, const Command& command) {
  std::vector<const char*> words;
  std::vector<std::size_t> sizes;
  for (const std::string_view word : command) {
    words.push_back(word.empty() ? "" : word.data());
    sizes.push_back(word.size());
  }
  void* answer = redisCommandArgv(&connection, static_cast<int>(words.size()), words.data(), sizes.data());
  if (answer == nullptr) {
    const bool timed_out = connection.err == REDIS_ERR_IO && errno == EAGAIN;
    return timed_out ? fail("it was silent for {} seconds", silence_timeout.tv_sec)
                     : fail("{}", connection.errstr);
  }
  const std::unique_ptr<redisReply, void (*)(void*)> reply(static_cast<redisReply*>(answer), freeReplyObject);
  if (reply->type == REDIS_REPLY_ERROR) {
    return fail("{}", std::string_view(reply->str, reply->len));
  }
  Reply values;
  flatten(*reply, values);
  return values;
}

/// An idle connection has nothing to read, unless the server has closed it.
bool is_stale(const redisContext& connection) {
  pollfd watched{.fd = connection.fd, .events = POLLIN, .revents = 0};
  return poll(&watched, 1, 0) != 0;
}

}  // namespace

Result<Reply> Client::send(const Command& command) {
  auto taken = take();
  if (!taken) {
    return fail(taken.error());
  }
  Connection& connection = *taken;
  const auto started = Clock::now();
  const Result<> connected = connection ? Result<>() : connect(connection);
  auto reply = connected.and_then([&] { return round_trip(*connection, command); });
  if (!reply) {
    reply = fail("cannot use the store {}: {}", address_->name, reply.error().message);
  }

  const std::lock_guard lock(mutex_);
  if (connected && connection->err == 0) {
    idle_.push_back(std::move(connection));
  } else if (const auto wasted = Clock::now() - started; wasted > std::chrono::milliseconds(500)) {
    // Finding a server hung takes long, so that is not done for every call. A refusal is quick anyway.
    outage_ = reply.error();
    retry_at_ = Clock::now() + 2 * wasted;
    idle_.clear();
  }
  return reply;
}

Result<Client::Connection> Client::take() {
  if (!address_) {
    return fail(address_.error());
  }
  const std::lock_guard lock(mutex_);
  if (Clock::now() < retry_at_) {
    return fail(outage_);
  }
  while (!idle_.empty()) {
    Connection connection = std::move(idle_.back());
    idle_.pop_back();
    if (!is_stale(*connection)) {
      return connection;
    }
  }
  return Connection(nullptr, redisFree);
}

Result<> Client::connect(Connection& connection) const {
  connection.reset(redisConnectWithTimeout(address_->host.c_str(), address_->port, connect_timeout));
  if (!connection || connection->err != 0) {
    return fail("{}", connection ? connection->errstr : "out of memory");
  }
  // The servers that weir starts must not inherit a connection that is logged in.
  fcntl(connection->fd, F_SETFD, FD_CLOEXEC);
  redisSetTimeout(connection.get(), silence_timeout);
  redisEnableKeepAlive(connection.get());

  if (!address_->user.empty() || !address_->password.empty()) {
    const auto reply =
        round_trip(*connection, address_->user.empty() ? Command{"AUTH", address_->password}
                                                       : Command{"AUTH", address_->user, address_->password});
    if (!reply) {
      // The server's own words may quote the command.
      return connection->err != 0 ? fail(reply.error()) : fail("it refused the user name or password");
    }
  }
  if (address_->database == "0") {
    return {};
  }
  return round_trip(*connection, {"SELECT", address_->database}).map([](const Reply&) {});
}

}  // namespace weir::store::redis
