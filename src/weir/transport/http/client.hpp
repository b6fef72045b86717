// An HTTP client on the loop. It reuses connections, verifies TLS, and honours the standard proxy variables.
// Errors name a URL's origin and never a header's value, since the rest may be secret.
#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"
#include "weir/transport/http/headers.hpp"
#include "weir/transport/http/url.hpp"

namespace weir::transport::http {

struct ClientOptions {
  /// Replaces the variables, which never apply to this machine's own addresses.
  std::string proxy;
  /// Replaces SSL_CERT_FILE, which replaces the system's trusted certificates.
  std::string ca_file;
  async::Duration connect_timeout = std::chrono::seconds(15);
};

struct Request {
  std::string method = "GET";
  std::string url;
  Headers headers;
  std::string body;
  /// For the whole exchange. Zero is none.
  async::Duration timeout = std::chrono::seconds(30);
  /// The most of the body that may be held unread, after decompression.
  std::size_t max_bytes = std::size_t{16} << 20U;
  /// The most private network that may be contacted, checked on the address that a name resolves to.
  Network reach = Network::link_local;
  /// Whether to send it again when a reused connection dies with no answer. The server may have acted on it.
  bool repeatable = true;
};

struct Head {
  bool succeeded() const { return status / 100 == 2; }

  int status = 0;
  Headers headers;
  /// Where the answer came from.
  Network network = Network::internet;
};

struct Response : Head {
  std::string body;
};

class Multi;
class Transfer;

/// A response whose body is still arriving. Destroying it closes the response.
class Stream {
public:
  explicit Stream(std::shared_ptr<Transfer> transfer) : transfer_(std::move(transfer)) {}

  const Head& head() const;
  /// The bytes that have arrived, once there are any. Empty at the end.
  async::Task<Result<std::string>> read();
  async::Task<Result<std::string>> read_all();
  /// Lets the body end unread, if it does so soon, so that the connection can be reused.
  void discard();

private:
  std::shared_ptr<Transfer> transfer_;
};

/// Destroying a task of the client, as a Job does, cancels its request.
///
/// Redirects are followed within the origin. Only a GET follows one elsewhere, with no header but Accept, and
/// never from HTTPS to HTTP.
class Client {
public:
  explicit Client(async::Loop& loop, ClientOptions options = {});

  /// Ends when the headers are in.
  async::Task<Result<Stream>> open(const Request& request);
  async::Task<Result<Response>> fetch(Request request);

private:
  async::Loop& loop_;
  ClientOptions options_;
  std::shared_ptr<Multi> multi_;
};

}  // namespace weir::transport::http
