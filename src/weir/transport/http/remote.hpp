// A channel to a server over HTTP: Streamable HTTP in both eras, or the older HTTP+SSE.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "weir/async/loop.hpp"
#include "weir/transport/channel.hpp"
#include "weir/transport/oauth/options.hpp"

namespace weir::transport {

struct Remote {
  std::string name;
  std::string url;
  /// Sent to the origin of `url` alone. An `Authorization` header among them turns OAuth off.
  std::vector<std::pair<std::string, std::string>> headers;
  /// The server is known to speak HTTP+SSE, so Streamable HTTP is not tried.
  bool sse = false;
  /// Replaces the standard proxy variables.
  std::string proxy;
  /// Replaces the system's trusted certificates.
  std::string ca_file;
  OAuthOptions oauth;
  /// What to tell a user who has to log in. The default is `weir login URL`.
  std::string login_command;
};

/// Nothing is sent before the first message. A bad URL or header fails each request with the cause.
///
/// After `Failure::session_expired`, send `initialize` again, on this channel or on a new one. After
/// `Failure::login_needed` the channel stays usable, and picks up the login once there is one.
std::unique_ptr<Channel> connect(async::Loop& loop, Remote remote, Channel::Listener& listener);

}  // namespace weir::transport
