// A stored login at work in a gateway: it supplies the token, renews it, and says when the user must log in.
// It never opens a browser, since a gateway often runs where nobody is watching.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "weir/transport/http/client.hpp"
#include "weir/transport/http/remote.hpp"
#include "weir/transport/oauth/tokens.hpp"
#include "weir/transport/oauth/vault.hpp"

namespace weir::transport::oauth {

/// Held by a shared pointer, because a renewal goes on when the request that began it is cancelled: the old
/// refresh token may be spent, so the new one has to reach the vault.
class Authorizer : public std::enable_shared_from_this<Authorizer> {
public:
  Authorizer(async::Loop& loop, const Remote& remote);

  /// Empty if there is no login. The vault is read each time, so logging in or out takes effect at once.
  async::Task<std::string> token();

  /// For a response that `asks_for_login`. Nothing if there is now a better token than `used` to try.
  async::Task<std::optional<Failure>> recover(const http::Head& refusal, std::string used, bool may_retry);

  /// Waits for any renewal.
  async::Task<> finish();

private:
  using Renewal = tl::expected<void, TokenError>;

  async::Task<Renewal> renew(std::string stale);
  static async::Task<> run_renewal(std::shared_ptr<Authorizer> self, std::string stale);
  async::Task<Renewal> renew_under_lock(const std::string& stale);
  Failure ask_for_scope(const Challenge& challenge, const Login& login);
  Failure ask_for_login(Challenge challenge, const std::string& reason);

  async::Loop& loop_;
  http::Client client_;
  Vault vault_;
  std::string command_;
  std::string fixed_scope_;
  std::optional<async::Promise<Renewal>> renewal_;
};

}  // namespace weir::transport::oauth
