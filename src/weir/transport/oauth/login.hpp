// Logging in to a remote server with the user at a browser: the authorization code flow with PKCE.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/base/result.hpp"
#include "weir/transport/http/remote.hpp"

namespace weir::transport::oauth {

struct Prompt {
  /// Gets the URL that the user must visit.
  std::function<void(const std::string&)> visit;
  async::Duration patience = std::chrono::minutes(5);
};

/// Stores the login, for every weir of this user that reaches the same URL.
async::Task<Result<>> log_in(async::Loop& loop, Remote remote, Prompt prompt);

/// Forgets the login, and asks the issuer to revoke it. False if there was none.
async::Task<Result<bool>> log_out(async::Loop& loop, Remote remote);

}  // namespace weir::transport::oauth
