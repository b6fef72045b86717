#include "weir/serve/access.hpp"

#include <algorithm>
#include <ctime>
#include <set>

#include "weir/base/text.hpp"
#include "weir/transport/http/encoding.hpp"
#include "weir/transport/oauth/discovery.hpp"

namespace weir::serve {
namespace {

constexpr std::size_t least_token_length = 16;

/// Only the plain spellings, since some others, such as `::0`, stand for every address.
bool is_loopback(std::string_view host) {
  return is_one_of(host, {"localhost", "::1", "[::1]"}) ||
         (host.starts_with("127.") && http::network_of_address(host) == http::Network::this_machine);
}

/// Browsers never look these names up.
bool is_this_machine(std::string_view host) {
  return is_loopback(host) || host.ends_with(".localhost");
}

/// The Host header, checked so that it can go into a URL or a header.
Result<http::Url> addressed_to(const http::Incoming& request) {
  const std::string host = http::find_header(request.headers, "Host").value_or("");
  const bool is_plain =
      std::ranges::all_of(host, [](char c) { return is_alnum(c) || contains(".-_:[]", {&c, 1}); });
  return is_plain ? http::Url::parse("http://" + host) : fail("not a host");
}

}  // namespace

Access::Access(async::Loop& loop, const config::Serving& settings)
    : settings_(settings), public_url_(http::Url::parse(settings.public_url)), issuer_(loop, settings.jwt) {
  for (const auto& [caller, token] : settings.tokens) {
    callers_[http::sha256(token)] = caller;
  }
}

Result<> Access::check(const config::Serving& settings, const std::string& host) {
  if (!settings.problem.empty()) {
    return fail("{}", settings.problem);
  }
  if (!settings.authenticates() && !is_loopback(host)) {
    return fail(
        "anyone who can reach {} could call the tools; set WEIR_TOKEN, [serve.tokens] or [serve.jwt], or "
        "listen on 127.0.0.1",
        host);
  }
  std::set<std::string_view> tokens;
  for (const auto& [caller, token] : settings.tokens) {
    if (token.size() < least_token_length || !tokens.insert(token).second) {
      return fail("the token of '{}' must be its own, and at least {} characters long", caller,
                  least_token_length);
    }
  }
  if (const auto url = http::Url::parse(settings.public_url); !settings.public_url.empty() && !url) {
    return fail("public_url: {}", url.error().message);
  }
  for (const std::string& text : {settings.jwt.issuer, settings.jwt.jwks_url}) {
    if (const auto url = transport::oauth::trusted_url(text, "the URL", http::Network::link_local);
        !text.empty() && !url) {
      return fail("[serve.jwt]: {}", url.error().message);
    }
  }
  return {};
}

Admitted<> Access::check_origin(const http::Incoming& request) const {
  const auto host = addressed_to(request);
  // A rebound name gains nothing where a token is needed, so any is fine there until some are listed.
  const bool takes_any = settings_.authenticates() && settings_.allowed_hosts.empty() && !public_url_;
  if (!host ||
      !(takes_any || is_this_machine(host->host) || matches_any_glob(settings_.allowed_hosts, host->host) ||
        (public_url_ && public_url_->host == host->host))) {
    return refuse({403, "This Host is not allowed; add it to allowed_hosts in [serve]"});
  }
  const auto written = http::find_header(request.headers, "Origin");
  if (!written || matches_any_glob(settings_.allowed_origins, *written)) {
    return {};
  }
  const auto origin = http::Url::parse(*written);
  if (!origin ||
      !(is_this_machine(origin->host) || (public_url_ && public_url_->origin() == origin->origin()))) {
    return refuse({403, "This Origin is not allowed; add it to allowed_origins in [serve]"});
  }
  return {};
}

bool Access::share_with_page(http::Exchange& exchange) const {
  const http::Incoming& request = exchange.request();
  const auto origin = http::find_header(request.headers, "Origin");
  if (!origin || !matches_any_glob(settings_.allowed_origins, *origin)) {
    return false;
  }
  exchange.add_header("Access-Control-Allow-Origin", *origin);
  exchange.add_header("Access-Control-Expose-Headers", "Mcp-Session-Id, WWW-Authenticate, Retry-After");
  exchange.add_header("Vary", "Origin");
  if (request.method == "OPTIONS") {
    exchange.reply(204,
                   {{"Access-Control-Allow-Methods", "GET, POST, DELETE"},
                    {"Access-Control-Allow-Headers",
                     http::find_header(request.headers, "Access-Control-Request-Headers").value_or("")}});
  }
  return exchange.has_begun();
}

async::Task<Admitted<std::string>> Access::identify(const http::Incoming& request) {
  if (!settings_.authenticates()) {
    co_return "local";
  }
  constexpr std::string_view scheme = "Bearer ";
  const std::string credentials = http::find_header(request.headers, "Authorization").value_or("");
  if (!equals_ignoring_case(credentials.substr(0, scheme.size()), scheme)) {
    co_return refuse(challenge(request, 401, "", "a bearer token is needed"));
  }
  std::string token(trim(std::string_view(credentials).substr(scheme.size())));
  if (const auto found = callers_.find(http::sha256(token)); found != callers_.end()) {
    co_return "token " + found->second;
  }
  co_return co_await identify_by_jwt(request, std::move(token));
}

async::Task<Admitted<std::string>> Access::identify_by_jwt(const http::Incoming& request, std::string text) {
  const auto invalid = [&](std::string why) {
    return refuse(challenge(request, 401, "invalid_token", std::move(why)));
  };
  const auto token = parse_token(settings_.jwt.issuer.empty() ? "" : text);
  if (!token) {
    co_return invalid(token.error().message);
  }
  const auto is_signed = co_await issuer_.has_signed(*token);
  if (!is_signed) {
    co_return refuse({503, is_signed.error().message});
  }
  if (!*is_signed) {
    co_return invalid("the token is not signed by the issuer");
  }
  const auto subject = check_claims(token->claims.root(), settings_.jwt, std::time(nullptr));
  if (!subject) {
    co_return invalid(subject.error().message);
  }
  if (!has_scopes(token->claims.root(), settings_.jwt.scopes)) {
    co_return refuse(challenge(request, 403, "insufficient_scope", "the token lacks a scope"));
  }
  co_return fmt::format("jwt {} {}", settings_.jwt.issuer, *subject);
}

Refusal Access::challenge(const http::Incoming& request, int status, std::string_view error,
                          std::string message) const {
  std::string header = R"(Bearer realm="weir")";
  if (!error.empty()) {
    header += fmt::format(R"(, error="{}")", error);
  }
  if (!settings_.jwt.issuer.empty()) {
    header += fmt::format(R"(, resource_metadata="{}{}/mcp")", own_origin(request), metadata_path);
  }
  if (!settings_.jwt.scopes.empty()) {
    header += fmt::format(R"(, scope="{}")", join(settings_.jwt.scopes, " "));
  }
  return {status, "Not authorised: " + std::move(message), {{"WWW-Authenticate", header}}};
}

std::optional<std::string> Access::metadata(const http::Incoming& request) const {
  if (settings_.jwt.issuer.empty()) {
    return std::nullopt;
  }
  json::Object document;
  document.add("resource", public_url_ ? settings_.public_url : own_origin(request) + "/mcp")
      .add("authorization_servers", json::Array().add(settings_.jwt.issuer))
      .add("bearer_methods_supported", json::Array().add("header"));
  return (settings_.jwt.scopes.empty() ? document : document.add("scopes_supported", settings_.jwt.scopes))
      .text();
}

std::string Access::own_origin(const http::Incoming& request) const {
  return (public_url_ ? public_url_ : addressed_to(request)).map(&http::Url::origin).value_or("");
}

}  // namespace weir::serve
