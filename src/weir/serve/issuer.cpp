#include "weir/serve/issuer.hpp"

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/transport/oauth/discovery.hpp"

namespace weir::serve {
namespace {

using namespace std::chrono_literals;
namespace http = transport::http;

/// So that a withdrawn key stops working. They are fetched halfway, so that a busy gateway never waits.
constexpr auto keys_last = 10min;
/// So that forged tokens cannot make weir flood the issuer.
constexpr auto least_interval = 5s;

}  // namespace

async::Task<Result<bool>> Issuer::has_signed(const Token& token) {
  const auto age = std::chrono::steady_clock::now() - last_attempt_;
  const bool is_fetching = refreshed_ && !refreshed_->is_set();
  const bool is_signed = keys_.verifies(token);
  if (!refreshed_ || (!is_fetching && age > (is_signed ? keys_last / 2 : least_interval))) {
    refreshed_ = async::start(loop_, refresh());
  }
  if (is_signed && age < keys_last) {
    co_return true;
  }
  co_await *refreshed_;
  co_return keys_.empty() ? fail("weir cannot get the issuer's keys") : Result<bool>(keys_.verifies(token));
}

async::Task<> Issuer::refresh() {
  if (const auto jwks = co_await fetch_keys()) {
    keys_ = KeySet(*jwks);
  } else {
    log("cannot get the keys of {}: {}", settings_.issuer, jwks.error().message);
  }
  last_attempt_ = std::chrono::steady_clock::now();
}

async::Task<Result<json::Document>> Issuer::fetch_keys() {
  if (!settings_.jwks_url.empty()) {
    co_return co_await fetch(settings_.jwks_url);
  }
  for (const std::string& url : transport::oauth::issuer_metadata_urls(*http::Url::parse(settings_.issuer))) {
    if (const auto metadata = co_await fetch(url); metadata && (*metadata)["issuer"].is(settings_.issuer)) {
      co_return co_await fetch((*metadata)["jwks_uri"].string());
    }
  }
  co_return fail("it publishes no metadata under that exact name; set jwks_url");
}

async::Task<Result<json::Document>> Issuer::fetch(std::string url) {
  if (const auto trusted = transport::oauth::trusted_url(url, "its URL", http::Network::link_local);
      !trusted) {
    co_return fail(trusted.error());
  }
  auto response = co_await client_.fetch({.url = std::move(url), .timeout = 10s});
  if (!response) {
    co_return fail(response.error());
  }
  co_return response->succeeded() ? json::Document::parse(std::move(response->body))
                                  : fail("HTTP {}", response->status);
}

}  // namespace weir::serve
