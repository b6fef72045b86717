#include "weir/transport/oauth/authorizer.hpp"

#include <algorithm>
#include <utility>

#include "weir/base/log.hpp"
#include "weir/base/text.hpp"

namespace weir::transport::oauth {
namespace {

/// A model reads this, so it leaves out the query and the password, and a path that may hold a key.
std::string command_for(const std::string& server_url) {
  constexpr std::size_t longest_word = 15;
  const auto url = http::Url::parse(server_url).value_or(http::Url());
  const bool is_plain = std::ranges::all_of(
      split(url.path, '/'), [](std::string_view segment) { return segment.size() <= longest_word; });
  return is_plain ? "weir login " + shell_word(url.origin() + url.path) : "weir login, with the server's URL";
}

}  // namespace

Authorizer::Authorizer(async::Loop& loop, const Remote& remote)
    : loop_(loop),
      client_(loop, {.proxy = remote.proxy, .ca_file = remote.ca_file}),
      vault_(remote.url),
      command_(remote.login_command.empty() ? command_for(remote.url) : remote.login_command),
      fixed_scope_(remote.oauth.scope) {}

async::Task<std::string> Authorizer::token() {
  auto login = vault_.load().value_or(std::nullopt);
  // If renewal fails, the old token may still work; if not, `recover` reports why.
  if (login && !login->refresh_token.empty() && is_due_for_renewal(*login) &&
      co_await renew(login->access_token)) {
    login = vault_.load().value_or(std::nullopt);
  }
  co_return login ? login->access_token : "";
}

async::Task<std::optional<Failure>> Authorizer::recover(const http::Head& refusal, std::string used,
                                                        bool may_retry) {
  const Challenge challenge = challenge_of(refusal);
  const auto loaded = vault_.load();
  if (!loaded || !*loaded) {
    co_return ask_for_login(challenge, loaded ? "the server needs a login" : loaded.error().message);
  }
  const Login& login = **loaded;
  if (may_retry && login.access_token != used) {
    co_return std::nullopt;
  }
  if (challenge.wants_more_scope()) {
    co_return ask_for_scope(challenge, login);
  }
  if (!may_retry || login.refresh_token.empty()) {
    co_return ask_for_login(challenge, "the server no longer accepts the login");
  }
  const Renewal renewed = co_await renew(used);
  if (renewed) {
    co_return std::nullopt;
  }
  const std::string reason = "the login could not be renewed: " + renewed.error().message;
  co_return renewed.error().final ? ask_for_login(challenge, reason) : Failure{Failure::Kind::broken, reason};
}

async::Task<> Authorizer::finish() {
  if (renewal_) {
    co_await *renewal_;
  }
}

async::Task<Authorizer::Renewal> Authorizer::renew(std::string stale) {
  const bool first = !renewal_;
  const async::Promise<Renewal> renewal = first ? renewal_.emplace() : *renewal_;
  if (first) {
    loop_.spawn(run_renewal(shared_from_this(), std::move(stale)));
  }
  co_return co_await renewal;
}

async::Task<> Authorizer::run_renewal(std::shared_ptr<Authorizer> self, std::string stale) {
  Renewal outcome = co_await self->renew_under_lock(stale);
  std::exchange(self->renewal_, std::nullopt)->set(std::move(outcome));
}

async::Task<Authorizer::Renewal> Authorizer::renew_under_lock(const std::string& stale) {
  const auto lock = co_await vault_.lock(loop_);
  if (!lock) {
    co_return tl::unexpected(TokenError{lock.error().message});
  }
  auto login = vault_.load().value_or(std::nullopt);
  if (!login || login->access_token != stale || login->refresh_token.empty()) {
    co_return Renewal();  // Another process was here first.
  }
  const auto renewed = co_await request_tokens(
      client_, *login, {{"grant_type", "refresh_token"}, {"refresh_token", login->refresh_token}});
  if (!renewed && !renewed.error().final) {
    co_return tl::unexpected(renewed.error());
  }
  // A refused refresh token is dropped, so that each call does not try it again.
  login->refresh_token.clear();
  if (const auto saved = vault_.save(renewed.value_or(*login)); !saved) {
    co_return tl::unexpected(TokenError{saved.error().message});
  }
  co_return renewed ? Renewal() : tl::unexpected(renewed.error());
}

Failure Authorizer::ask_for_scope(const Challenge& challenge, const Login& login) {
  const std::string needs = fmt::format("the server needs the scope '{}'", http::excerpt(challenge.scope));
  // This ends the cycle of logging in for a scope that never comes.
  if (scope_covers(login.scope, challenge.scope)) {
    return {Failure::Kind::broken, needs + ", which the last login asked for: the account may not have it"};
  }
  if (!fixed_scope_.empty() && !scope_covers(fixed_scope_, challenge.scope)) {
    return {Failure::Kind::broken, needs + ", which its configured OAuth scope leaves out"};
  }
  return ask_for_login(challenge, needs);
}

Failure Authorizer::ask_for_login(Challenge challenge, const std::string& reason) {
  const Challenge earlier = vault_.pending();
  challenge.scope = scope_union(earlier.scope, challenge.scope);
  if (challenge != earlier) {
    if (const auto saved = vault_.set_pending(challenge); !saved) {
      log_line(saved.error().message);
    }
  }
  return {Failure::Kind::login_needed, fmt::format("{}; ask the user to run: {}", reason, command_)};
}

}  // namespace weir::transport::oauth
