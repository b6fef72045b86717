// What only a remote server needs: expiring sessions, logins, and tools that name headers.
#include "weir/base/log.hpp"
#include "weir/transport/http/mcp_headers.hpp"
#include "weir/transport/oauth/vault.hpp"
#include "weir/upstream/server.hpp"

namespace weir::upstream {

void Server::on_expired(Connection& connection) {
  if (&connection == connection_.get()) {
    opening_.reset();
    loop_.spawn(retire(std::exchange(connection_, nullptr)));
  }
}

/// Closing at once would fail the other open requests, which will either be answered or be safe to send
/// again.
async::Task<> Server::retire(std::shared_ptr<Connection> connection) {
  const auto self = shared_from_this();
  retired_.insert(connection);
  co_await connection->drained();
  co_await Connection::close(connection);
  retired_.erase(connection);
}

std::string Server::login_token() const {
  if (remote() == nullptr) {
    return {};
  }
  const auto login = transport::oauth::Vault(remote()->url).load().value_or(std::nullopt);
  return login ? login->access_token : "";
}

/// A server that has listed nothing gets no calls, so nothing else would notice that the user has logged in.
void Server::watch_for_login(std::string failed_token) {
  if (remote() == nullptr || listing_.failure.empty() || audience_ == nullptr) {
    return;
  }
  login_watch_ = loop_.after(std::chrono::seconds(2), [this, failed_token = std::move(failed_token)] {
    if (login_token() == failed_token) {
      watch_for_login(failed_token);
    } else {
      loop_.spawn(refresh(tool_list));
    }
  });
}

json::Document Server::without_bad_marks(const json::Document& tools) const {
  if (remote() == nullptr || listing_.greeting->era != protocol::Era::modern) {
    return tools;
  }
  json::Array kept;
  for (const json::Value tool : tools.root()) {
    if (const auto checked = transport::http::check_header_marks(tool["inputSchema"])) {
      kept.add(tool);
    } else {
      log("{}: left out the tool {}: {}", name(), tool["name"].string(), checked.error().message);
    }
  }
  return kept.document();
}

}  // namespace weir::upstream
