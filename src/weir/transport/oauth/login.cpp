#include "weir/transport/oauth/login.hpp"

#include <algorithm>
#include <utility>

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/transport/oauth/redirect.hpp"
#include "weir/transport/oauth/registration.hpp"
#include "weir/transport/oauth/tokens.hpp"

namespace weir::transport::oauth {
namespace {

/// A request with no token and no effect, to which a protected server answers with its challenge.
http::Request probe_of(const Remote& remote) {
  http::Request probe{.url = remote.url, .headers = remote.headers};
  probe.headers.emplace_back("Accept", "application/json, text/event-stream");
  if (!remote.sse) {
    probe.method = "POST";
    probe.headers.emplace_back("Content-Type", "application/json");
    probe.body = R"({"jsonrpc":"2.0","id":1,"method":"tools/list"})";
  }
  return probe;
}

/// The code in the issuer's answer. Who sent it is checked first, as even its errors may be forged (RFC
/// 9207).
Result<std::string> code_in(std::string_view query, const Authority& authority) {
  const auto sender = http::form_field(query, "iss");
  if (sender && *sender != authority.issuer) {
    return fail("the answer came from another issuer than the one that was asked");
  }
  if (!sender && authority.metadata["authorization_response_iss_parameter_supported"].is_true()) {
    return fail("the answer does not name its issuer, though the issuer says that its answers do");
  }
  if (const auto error = http::form_field(query, "error")) {
    return fail("the issuer refused: {}",
                describe_error(*error, http::form_field(query, "error_description").value_or("")));
  }
  const std::string code = http::form_field(query, "code").value_or("");
  return code.empty() ? fail("the issuer's answer has no code") : Result<std::string>(code);
}

class Flow {
public:
  Flow(async::Loop& loop, Remote remote, Prompt prompt)
      : loop_(loop),
        remote_(std::move(remote)),
        prompt_(std::move(prompt)),
        client_(loop, {.proxy = remote_.proxy, .ca_file = remote_.ca_file}),
        vault_(remote_.url),
        pending_(vault_.pending()),
        earlier_(vault_.load().value_or(std::nullopt).value_or(Login())) {}

  async::Task<Result<>> run() {
    if (const auto found = co_await find_authority(); !found) {
      co_return found;
    }
    // Nothing carries over from another issuer.
    if (earlier_.issuer != authority_.issuer) {
      earlier_ = {};
    }
    auto listener = listen();
    if (!listener) {
      co_return fail(listener.error());
    }
    const Result<> outcome = co_await authorize(*listener);
    co_await listener->close(outcome);
    co_return outcome;
  }

private:
  async::Task<Result<>> find_authority() {
    if (http::find_header(remote_.headers, "Authorization")) {
      co_return fail(
          "this server is configured with an Authorization header, which takes the place of a login");
    }
    const auto server = trusted_url(remote_.url, "server", http::Network::link_local);
    if (!server) {
      co_return fail(server.error());
    }
    const auto probed = co_await client_.open(probe_of(remote_));
    if (!probed) {
      co_return fail(probed.error());
    }
    challenge_ = challenge_of(probed->head());
    if (challenge_.resource_metadata.empty()) {
      challenge_.resource_metadata = pending_.resource_metadata;
    }
    const auto reach =
        std::max(probed->head().network,
                 remote_.oauth.private_issuer ? http::Network::local : http::Network::internet);
    auto authority = co_await discover(client_, *server, challenge_, reach);
    if (!authority) {
      co_return fail(authority.error());
    }
    if (authority->guessed && !asks_for_login(probed->head())) {
      co_return fail("the server does not ask for a login, and publishes no OAuth metadata");
    }
    authority_ = std::move(*authority);
    co_return Result<>();
  }

  /// A registration is reused only to widen a login that works. An issuer that has forgotten a client says so
  /// in the browser alone, and weir would wait for nothing.
  bool may_reuse_client() const { return pending_.wants_more_scope() && !earlier_.client.id.empty(); }

  Result<RedirectListener> listen() {
    if (remote_.oauth.redirect_port == 0 && may_reuse_client()) {
      if (auto same = RedirectListener::open(loop_, earlier_.redirect_port)) {
        return same;
      }
    }
    return RedirectListener::open(loop_, remote_.oauth.redirect_port);
  }

  std::string scope() const {
    if (!remote_.oauth.scope.empty()) {
      return remote_.oauth.scope;
    }
    std::string wanted = scope_union(earlier_.scope, scope_union(challenge_.scope, pending_.scope));
    if (wanted.empty()) {
      wanted = scope_union(authority_.scope, "");
    }
    // Alone, it would take the place of the issuer's default scopes.
    const bool offline = !wanted.empty() && authority_.lists("scopes_supported", "offline_access");
    return scope_union(wanted, offline ? "offline_access" : "");
  }

  async::Task<Result<ClientIdentity>> identify(const RedirectListener& listener) {
    if (remote_.oauth.client_id.empty() && may_reuse_client() && listener.port() == earlier_.redirect_port) {
      co_return earlier_.client;
    }
    co_return co_await identify_client(client_, authority_, remote_.oauth, listener.uri());
  }

  std::string authorization_url(const Login& login, const RedirectListener& listener) const {
    const auto endpoint = *http::Url::parse(authority_.metadata["authorization_endpoint"].string());
    return endpoint.text + (endpoint.query.empty() ? '?' : '&') +
           http::encode_form({{"response_type", "code"},
                              {"client_id", login.client.id},
                              {"redirect_uri", listener.uri()},
                              {"state", listener.state()},
                              {"code_challenge", http::base64url(http::sha256(verifier_))},
                              {"code_challenge_method", "S256"},
                              {"scope", login.scope},
                              {"resource", login.resource}});
  }

  async::Task<Result<>> authorize(const RedirectListener& listener) {
    const auto identity = co_await identify(listener);
    if (!identity) {
      co_return fail(identity.error());
    }
    const Login login{.issuer = authority_.issuer,
                      .token_endpoint = authority_.metadata["token_endpoint"].string(),
                      .revocation_endpoint = authority_.metadata["revocation_endpoint"].string(),
                      .reach = authority_.reach,
                      .client = *identity,
                      .redirect_port = listener.port(),
                      .resource = authority_.resource,
                      .scope = scope()};
    prompt_.visit(authorization_url(login, listener));
    const auto answer = co_await async::wait_for(loop_, listener.answer(), prompt_.patience);
    if (!answer) {
      co_return fail("no answer came from the browser within {} seconds", prompt_.patience.count() / 1000);
    }
    const auto code = code_in(*answer, authority_);
    if (!code) {
      co_return fail(code.error());
    }
    const auto granted = co_await request_tokens(client_, login,
                                                 {{"grant_type", "authorization_code"},
                                                  {"code", *code},
                                                  {"redirect_uri", listener.uri()},
                                                  {"code_verifier", verifier_}});
    if (!granted) {
      co_return fail("{}", granted.error().message);
    }
    const auto lock = co_await vault_.lock(loop_);
    if (!lock) {
      co_return fail(lock.error());
    }
    co_return vault_.save(*granted).and_then([this] { return vault_.clear_pending(); });
  }

  async::Loop& loop_;
  Remote remote_;
  Prompt prompt_;
  http::Client client_;
  Vault vault_;
  Challenge pending_;
  Login earlier_;
  Challenge challenge_;
  Authority authority_;
  std::string verifier_ = random_id(64);
};

}  // namespace

async::Task<Result<>> log_in(async::Loop& loop, Remote remote, Prompt prompt) {
  Flow flow(loop, std::move(remote), std::move(prompt));
  co_return co_await flow.run();
}

async::Task<Result<bool>> log_out(async::Loop& loop, Remote remote) {
  const Vault vault(remote.url);
  const auto lock = co_await vault.lock(loop);
  if (!lock) {
    co_return fail(lock.error());
  }
  const auto login = vault.load();
  if (const auto erased = vault.erase(); !erased) {
    co_return fail(erased.error());
  }
  if (login && *login) {
    http::Client client(loop, {.proxy = remote.proxy, .ca_file = remote.ca_file});
    if (const auto revoked = co_await revoke_tokens(client, **login); !revoked) {
      log("the tokens are gone from this machine, but were not revoked: {}", revoked.error().message);
    }
  }
  co_return !login || login->has_value();
}

}  // namespace weir::transport::oauth
