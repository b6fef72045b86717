// Blocking commands to one Redis server, over connections that are made as threads need them and then reused.
// A command is never sent twice. Safe from any thread.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/store/redis/address.hpp"

struct redisContext;

namespace weir::store::redis {

/// The strings and numbers of a reply in order, however they were nested. Nil adds none.
using Reply = std::vector<std::string>;
using Command = std::vector<std::string_view>;

class Client {
public:
  /// With a bad address, every command fails with its error.
  explicit Client(Result<Address> address) : address_(std::move(address)) {}

  Result<Reply> send(const Command& command);

private:
  using Connection = std::unique_ptr<redisContext, void (*)(redisContext*)>;
  using Clock = std::chrono::steady_clock;

  /// An idle connection, or a null one. Fails while the server is given time to recover.
  Result<Connection> take();
  Result<> connect(Connection& connection) const;

  Result<Address> address_;
  std::mutex mutex_;
  std::vector<Connection> idle_;
  Error outage_;
  Clock::time_point retry_at_;
};

}  // namespace weir::store::redis
