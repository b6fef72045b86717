// An HTTP/1.1 server on the loop, without TLS. It keeps connections alive, streams responses, and refuses
// what passes its limits with a status and a sentence. For the loop's thread only.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"
#include "weir/transport/channel.hpp"
#include "weir/transport/http/headers.hpp"

namespace weir::transport::http {

struct ServerLimits {
  /// Past it: 431.
  std::size_t header_bytes = std::size_t{32} << 10U;
  /// Past it: 413.
  std::size_t body_bytes = max_message_bytes;
  /// All the bodies that are arriving at one time. Past it: 503.
  std::size_t arriving_bytes = 4 * max_message_bytes;
  /// Past it: 503.
  std::size_t connections = 1024;
  /// From a request's first byte to the end of its headers. Past it: 408.
  async::Duration header_time = std::chrono::seconds(10);
  /// How long a client may send nothing of its body (408), or take nothing of the response (it is cut off).
  async::Duration stall_time = std::chrono::seconds(30);
  /// A body may take `stall_time`, and a second more for each of these. Past it: 408.
  std::size_t body_bytes_per_second = std::size_t{16} << 10U;
  /// A stream that is this far behind when more is written is cut off.
  std::size_t unsent_bytes = std::size_t{64} << 20U;
  /// Between requests. Longer than the minute of most proxies, so that they close first.
  async::Duration idle_time = std::chrono::seconds(75);
};

struct Incoming {
  std::string_view path() const { return std::string_view(target).substr(0, target.find('?')); }
  std::string_view query() const {
    return std::string_view(target).substr(path().size() + (path().size() < target.size() ? 1 : 0));
  }

  std::string method;
  std::string target;
  Headers headers;
  /// The client's IP address.
  std::string peer;
};

/// One request and its response. Nothing here blocks. It is safe to keep: once the response has ended or the
/// client has gone, writing does nothing. The server adds the headers that frame the response.
class Exchange {
public:
  virtual ~Exchange() = default;

  virtual const Incoming& request() const = 0;
  /// Read only on demand, so that a caller can be refused before it costs any memory. After an error the
  /// client has already had its refusal.
  virtual async::Task<Result<std::string>> read_body() = 0;

  /// For whatever response is given.
  virtual void add_header(std::string name, std::string value) = 0;
  /// The whole response.
  virtual void reply(int status, Headers headers = {}, std::string body = {}) = 0;
  /// Starts a streamed response, which ends when the handler does.
  virtual void begin(int status, Headers headers) = 0;
  virtual void write(std::string bytes) = 0;
  /// True while the client is so far behind that only what matters should be written.
  virtual bool is_congested() const = 0;
  /// Whether `reply` or `begin` has been called. Only the first counts.
  virtual bool has_begun() const = 0;

  /// Set, from the loop, if the client goes or is cut off before the response has ended.
  virtual async::Promise<bool> disconnected() const = 0;
};

/// One that throws, or ends with no response, gives 500.
using Handler = std::function<async::Task<>(std::shared_ptr<Exchange>)>;

/// Destroying it closes every connection.
class Server {
public:
  /// `host` is an address or a name. With port 0 the system picks one.
  static Result<std::unique_ptr<Server>> listen(async::Loop& loop, const std::string& host,
                                                std::uint16_t port, Handler handler,
                                                ServerLimits limits = {});
  virtual ~Server() = default;

  /// The IP address and the port that it is bound to.
  virtual std::string address() const = 0;
  virtual std::uint16_t port() const = 0;
  virtual std::size_t connections() const = 0;
  /// `observer` gets the status of each refusal that the server makes by itself.
  virtual void on_refusal(std::function<void(int)> observer) = 0;

  /// Stops accepting, and lets open requests finish. Those still open after `limit` are disconnected.
  virtual async::Task<> drain(async::Duration limit) = 0;
};

}  // namespace weir::transport::http
