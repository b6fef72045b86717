#include "weir/transport/oauth/tokens.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include "weir/base/text.hpp"
#include "weir/json/loose.hpp"

namespace weir::transport::oauth {
namespace {

http::Request authenticated_post(const Login& login, const std::string& url, http::Form form) {
  http::Headers headers{{"Content-Type", "application/x-www-form-urlencoded"},
                        {"Accept", "application/json"}};
  const ClientIdentity& client = login.client;
  if (client.auth_method == "client_secret_basic") {
    const std::string pair = http::percent_encode(client.id) + ':' + http::percent_encode(client.secret);
    headers.emplace_back("Authorization", "Basic " + http::base64(pair));
  } else {
    form.emplace_back("client_id", client.id);
    form.emplace_back("client_secret", client.auth_method == "none" ? "" : client.secret);
  }
  return {.method = "POST",
          .url = url,
          .headers = std::move(headers),
          .body = http::encode_form(form),
          .max_bytes = max_document_bytes,
          .reach = login.reach};
}

std::int64_t renewal_time(json::Value expires_in) {
  constexpr std::int64_t longest_life = std::int64_t{1} << 32U;
  constexpr std::int64_t margin = 60;
  // Some issuers send the number as a string.
  const std::int64_t life = std::min(json::loose_integer(expires_in).value_or(0), longest_life);
  return life > 0 ? std::time(nullptr) + life - std::min(margin, life / 4) : 0;
}

/// An issuer may quote the grant that it refuses.
bool quotes_a_secret(std::string_view text, const Login& login, const http::Form& grant) {
  const auto quoted = [text](const std::string& secret) { return !secret.empty() && contains(text, secret); };
  return quoted(login.client.secret) || std::ranges::any_of(grant, [&](const auto& field) {
           return field.first != "grant_type" && field.first != "redirect_uri" && quoted(field.second);
         });
}

}  // namespace

async::Task<tl::expected<Login, TokenError>> request_tokens(http::Client& client, Login login,
                                                            http::Form grant) {
  http::Form form = grant;
  form.emplace_back("resource", login.resource);
  const auto response =
      co_await client.fetch(authenticated_post(login, login.token_endpoint, std::move(form)));
  if (!response) {
    co_return tl::unexpected(TokenError{response.error().message});
  }
  const auto body = json::Document::parse(response->body).value_or(json::Document());
  if (!response->succeeded() || body["access_token"].escaped().empty()) {
    const std::string said = quotes_a_secret(body["error_description"].string(), login, grant)
                                 ? describe_error(body["error"].string(), "")
                                 : describe_error(*response);
    const bool passing =
        response->status >= 500 || response->status == 429 || body["error"].is("temporarily_unavailable");
    co_return tl::unexpected(TokenError{"the issuer gave no token: " + said, body["error"] && !passing});
  }
  if (body["token_type"] && !equals_ignoring_case(body["token_type"].string(), "bearer")) {
    co_return tl::unexpected(TokenError{"the issuer gave a token that is not a bearer token", true});
  }
  login.access_token = body["access_token"].string();
  login.renew_at = renewal_time(body["expires_in"]);
  if (!body["refresh_token"].escaped().empty()) {
    login.refresh_token = body["refresh_token"].string();
  }
  co_return login;
}

async::Task<Result<>> revoke_tokens(http::Client& client, const Login& login) {
  const std::string& token = login.refresh_token.empty() ? login.access_token : login.refresh_token;
  if (login.revocation_endpoint.empty() || token.empty()) {
    co_return Result<>();
  }
  const auto response =
      co_await client.fetch(authenticated_post(login, login.revocation_endpoint, {{"token", token}}));
  if (!response) {
    co_return fail(response.error());
  }
  co_return response->succeeded() ? Result<>() : fail("the issuer answered HTTP {}", response->status);
}

bool is_due_for_renewal(const Login& login) {
  return login.renew_at != 0 && std::time(nullptr) >= login.renew_at;
}

std::string describe_error(std::string_view code, std::string_view description) {
  return http::excerpt(description.empty() ? std::string(code) : fmt::format("{} ({})", code, description));
}

std::string describe_error(const http::Response& response) {
  const auto body = json::Document::parse(response.body).value_or(json::Document());
  return body["error"].is_string()
             ? describe_error(body["error"].string(), body["error_description"].string())
             : fmt::format("HTTP {}", response.status);
}

}  // namespace weir::transport::oauth
