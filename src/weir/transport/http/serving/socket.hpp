// TCP for the HTTP server, which keeps Asio out of the rest. Promises are set from the loop, never from
// inside a call.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"

namespace weir::transport::http {

/// It reads ahead by a bounded amount, which is how it notices that the client has gone.
class Socket {
public:
  virtual ~Socket() = default;

  virtual const std::string& peer() const = 0;

  /// What has arrived. Erase what you have used.
  virtual std::string& input() = 0;
  /// Waits for more. False if none came in time, or none will.
  virtual async::Task<bool> receive(async::Duration limit) = 0;
  virtual bool has_ended() const = 0;
  /// Replaces the callback for when the client stops sending for good, or the socket closes.
  virtual void on_end(std::function<void()> callback) = 0;

  virtual void send(std::string bytes) = 0;
  virtual std::size_t unsent() const = 0;
  /// Waits until all is sent, or the socket has closed.
  virtual async::Task<> flush() = 0;

  virtual void stop_sending() = 0;
  virtual void close() = 0;
};

/// Destroying it stops listening.
class Acceptor {
public:
  using OnSocket = std::function<void(std::shared_ptr<Socket>)>;

  /// A socket closes when its client takes nothing for `stall_time`.
  static Result<std::shared_ptr<Acceptor>> open(async::Loop& loop, const std::string& host,
                                                std::uint16_t port, async::Duration stall_time,
                                                OnSocket on_socket);
  virtual ~Acceptor() = default;

  virtual std::string address() const = 0;
  virtual std::uint16_t port() const = 0;
};

}  // namespace weir::transport::http
