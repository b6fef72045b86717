// Requests to one remote server, with its configured headers and its login.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "weir/transport/http/client.hpp"
#include "weir/transport/http/remote.hpp"
#include "weir/transport/oauth/authorizer.hpp"

namespace weir::transport::http {

template <class T = void>
using Attempt = tl::expected<T, Failure>;

tl::unexpected<Failure> failure(Failure::Kind kind, std::string message);

/// Reads a response that is of use only to explain a failure.
async::Task<Response> read_refusal(Stream stream);

class Endpoint {
public:
  Endpoint(async::Loop& loop, Remote remote);

  const Remote& remote() const { return remote_; }

  /// A request to the configured URL with no deadline, for the caller to complete.
  Request request(std::string method, Headers headers) const;
  /// The same for a message. One that is no request has a deadline, since nobody waits to abandon it.
  Request post(const Outgoing& message, Headers headers) const;

  /// Renews the login where that helps. A 401 or a 403 is a failure; any other status is the caller's.
  async::Task<Attempt<Stream>> open(Request request);

  /// The status, and what the body says of it, fit for one line and without our secrets.
  std::string describe(const Response& response) const;

  /// Waits for a renewal that is under way, whose tokens would otherwise be lost.
  async::Task<> finish();

private:
  Remote remote_;
  Client client_;
  /// The last is the current token.
  std::vector<std::string> secrets_;
  /// Null when the configuration has credentials of its own.
  std::shared_ptr<oauth::Authorizer> authorizer_;
};

}  // namespace weir::transport::http
