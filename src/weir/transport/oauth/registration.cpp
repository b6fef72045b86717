#include "weir/transport/oauth/registration.hpp"

#include "weir/json/build.hpp"
#include "weir/transport/oauth/tokens.hpp"

namespace weir::transport::oauth {
namespace {

constexpr std::string_view methods_key = "token_endpoint_auth_methods_supported";

/// Basic is what an issuer must accept if it says nothing.
std::string auth_method_for(const Authority& authority, bool has_secret) {
  if (!has_secret) {
    return "none";
  }
  const bool only_post = authority.lists(methods_key, "client_secret_post") &&
                         !authority.lists(methods_key, "client_secret_basic");
  return only_post ? "client_secret_post" : "client_secret_basic";
}

std::string registration_text(const Authority& authority, const std::string& redirect_uri) {
  const bool needs_secret = authority.metadata[methods_key] && !authority.lists(methods_key, "none");
  json::Array grants;
  grants.add("authorization_code");
  if (!authority.metadata["grant_types_supported"] ||
      authority.lists("grant_types_supported", "refresh_token")) {
    grants.add("refresh_token");
  }
  return json::Object()
      .set("client_name", "weir")
      .set("application_type", "native")
      .set("redirect_uris", json::Array().add(redirect_uri))
      .set("grant_types", grants)
      .set("response_types", json::Array().add("code"))
      .set("token_endpoint_auth_method", auth_method_for(authority, needs_secret))
      .text();
}

async::Task<Result<ClientIdentity>> register_client(http::Client& client, const Authority& authority,
                                                    const std::string& redirect_uri) {
  const auto response = co_await client.fetch(
      {.method = "POST",
       .url = authority.metadata["registration_endpoint"].string(),
       .headers = {{"Content-Type", "application/json"}, {"Accept", "application/json"}},
       .body = registration_text(authority, redirect_uri),
       .max_bytes = max_document_bytes,
       .reach = authority.reach});
  if (!response) {
    co_return fail(response.error());
  }
  const auto body = json::Document::parse(response->body).value_or(json::Document());
  ClientIdentity identity{body["client_id"].string(), body["client_secret"].string(),
                          body["token_endpoint_auth_method"].string()};
  if (!response->succeeded() || identity.id.empty()) {
    co_return fail(
        "the issuer did not register weir: {}. Register a client yourself, and give its --client-id",
        describe_error(*response));
  }
  if (identity.auth_method.empty() || identity.secret.empty()) {
    identity.auth_method = auth_method_for(authority, !identity.secret.empty());
  }
  co_return identity;
}

}  // namespace

async::Task<Result<ClientIdentity>> identify_client(http::Client& client, const Authority& authority,
                                                    const OAuthOptions& options, std::string redirect_uri) {
  if (!options.client_id.empty()) {
    co_return ClientIdentity{options.client_id, options.client_secret,
                             auth_method_for(authority, !options.client_secret.empty())};
  }
  if (!options.client_metadata_url.empty() &&
      authority.metadata["client_id_metadata_document_supported"].is_true()) {
    if (const auto url = http::Url::parse(options.client_metadata_url);
        !url || !url->secure || url->path == "/") {
      co_return fail("the client metadata URL must be an HTTPS URL with a path");
    }
    co_return ClientIdentity{.id = options.client_metadata_url, .auth_method = "none"};
  }
  if (authority.metadata["registration_endpoint"].escaped().empty()) {
    co_return fail(
        "the issuer does not let clients register themselves. Register one whose redirect URI is {}, and "
        "give its "
        "--client-id and that --redirect-port",
        redirect_uri);
  }
  co_return co_await register_client(client, authority, redirect_uri);
}

}  // namespace weir::transport::oauth
