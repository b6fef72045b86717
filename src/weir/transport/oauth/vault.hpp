// Where a server's login is kept: one JSON file, private to the user and replaced atomically, that every weir
// process shares.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/base/file_lock.hpp"
#include "weir/base/result.hpp"
#include "weir/transport/http/url.hpp"
#include "weir/transport/oauth/challenge.hpp"

namespace weir::transport::oauth {

struct ClientIdentity {
  std::string id;
  std::string secret;
  /// `none`, `client_secret_basic` or `client_secret_post`.
  std::string auth_method;
  bool operator==(const ClientIdentity&) const = default;
};

/// Everything needed to use and renew the tokens, so that they only ever go back to their own issuer.
struct Login {
  std::string issuer;
  std::string token_endpoint;
  std::string revocation_endpoint;
  http::Network reach = http::Network::internet;
  ClientIdentity client;
  std::uint16_t redirect_port = 0;
  std::string resource;
  /// What was asked for, which may be more than was granted.
  std::string scope;
  std::string access_token;
  std::string refresh_token;
  /// In seconds since 1970, a little before the access token expires. 0 if that is not known.
  std::int64_t renew_at = 0;
  bool operator==(const Login&) const = default;
};

class Vault {
public:
  explicit Vault(const std::string& server_url);

  /// Nothing if there is no login.
  Result<std::optional<Login>> load() const;
  /// Hold the lock while you save or erase.
  Result<> save(const Login& login) const;
  Result<> erase() const;

  /// Keeps out other processes. Waits for the holder, up to a deadline.
  async::Task<Result<FileLock>> lock(async::Loop& loop) const;

  /// The last challenge that a gateway could not meet. A server may challenge only certain calls, which
  /// `weir login` cannot make itself.
  Challenge pending() const;
  Result<> set_pending(const Challenge& challenge) const;
  Result<> clear_pending() const;

private:
  std::string folder_;
  std::string stem_;
};

}  // namespace weir::transport::oauth
