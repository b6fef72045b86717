#include "weir/transport/oauth/discovery.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "weir/json/build.hpp"
#include "weir/transport/oauth/tokens.hpp"

namespace weir::transport::oauth {
namespace {

using http::excerpt;
using http::Network;
using http::Url;

std::string path_without_slash(const Url& url) {
  return url.path.substr(0, url.path.find_last_not_of('/') + 1);
}

/// The first of `urls` that serves a JSON object with the member `key`. Absent if none does.
async::Task<Result<json::Document>> first_document(http::Client& client, std::vector<std::string> urls,
                                                   std::string_view key, Network reach) {
  for (const std::string& text : urls) {
    const auto url = trusted_url(text, "OAuth metadata", reach);
    if (!url) {
      co_return fail(url.error());
    }
    auto response = co_await client.fetch({.url = text,
                                           .headers = {{"Accept", "application/json"}},
                                           .max_bytes = max_document_bytes,
                                           .reach = reach});
    if (!response) {
      co_return fail(response.error());
    }
    if (response->status >= 500) {
      co_return fail("{} answered HTTP {} for its OAuth metadata", url->origin(), response->status);
    }
    const auto document = json::Document::parse(std::move(response->body));
    if (response->succeeded() && document && (*document)[key]) {
      co_return *document;
    }
  }
  co_return json::Document();
}

std::vector<std::string> resource_metadata_urls(const Url& server, const Challenge& challenge) {
  const std::string root = server.origin() + "/.well-known/oauth-protected-resource";
  std::vector<std::string> urls{challenge.resource_metadata, root + path_without_slash(server), root};
  std::erase(urls, "");
  urls.erase(std::unique(urls.begin(), urls.end()), urls.end());
  return urls;
}

Result<Authority> checked(Authority authority) {
  if (!authority.lists("code_challenge_methods_supported", "S256")) {
    return fail("the issuer {} does not offer PKCE with S256, without which a login is not safe",
                excerpt(authority.issuer));
  }
  for (const std::string_view key :
       {"authorization_endpoint", "token_endpoint", "registration_endpoint", "revocation_endpoint"}) {
    const bool required = key == "authorization_endpoint" || key == "token_endpoint";
    const std::string text = authority.metadata[key].string();
    if (const auto url = trusted_url(text, key, authority.reach); !url && (required || !text.empty())) {
      return fail(url.error());
    }
  }
  return authority;
}

/// A server of 2025-03-26 publishes nothing of itself, and is its own issuer.
async::Task<Result<Authority>> discover_at_origin(http::Client& client, const Url& server, Network reach) {
  const std::string origin = server.origin();
  auto metadata = co_await first_document(client, issuer_metadata_urls(*Url::parse(origin)), "issuer", reach);
  if (!metadata) {
    co_return fail(metadata.error());
  }
  const bool guessed = !metadata->root();
  if (guessed) {
    metadata = json::Object()
                   .set("issuer", origin)
                   .set("authorization_endpoint", origin + "/authorize")
                   .set("token_endpoint", origin + "/token")
                   .set("registration_endpoint", origin + "/register")
                   .set("code_challenge_methods_supported", json::Array().add("S256"))
                   .document();
  }
  const std::string issuer = (*metadata)["issuer"].string();
  if (issuer != origin && !issuer.starts_with(origin + '/')) {
    co_return fail("the OAuth metadata at {} is for another issuer, {}", origin, excerpt(issuer));
  }
  co_return checked({.issuer = issuer,
                     .metadata = *metadata,
                     .resource = origin + path_without_slash(server),
                     .reach = reach,
                     .guessed = guessed});
}

}  // namespace

std::vector<std::string> issuer_metadata_urls(const Url& issuer) {
  const std::string path = path_without_slash(issuer);
  std::vector<std::string> urls{issuer.origin() + "/.well-known/oauth-authorization-server" + path,
                                issuer.origin() + "/.well-known/openid-configuration" + path};
  if (!path.empty()) {
    urls.push_back(issuer.origin() + path + "/.well-known/openid-configuration");
  }
  return urls;
}

bool Authority::lists(std::string_view key, std::string_view value) const {
  return std::ranges::any_of(metadata[key], [value](json::Value listed) { return listed.is(value); });
}

Result<Url> trusted_url(const std::string& text, std::string_view what, Network reach) {
  auto url = Url::parse(text);
  if (!url) {
    return fail("bad {}: {}", what, url.error().message);
  }
  const Network network = http::network_of_host(url->host);
  if (network > reach) {
    return fail("refused the {} at {}: {}", what, url->origin(), http::out_of_reach);
  }
  if (!url->secure && network != Network::this_machine) {
    return fail("refused the {} at {}: a login needs HTTPS", what, url->origin());
  }
  return url;
}

bool names_server(const std::string& resource, const Url& server) {
  const auto url = Url::parse(resource);
  return url && url->origin() == server.origin() &&
         (path_without_slash(server) + '/').starts_with(path_without_slash(*url) + '/');
}

async::Task<Result<Authority>> discover(http::Client& client, const Url& server, const Challenge& challenge,
                                        Network reach) {
  const auto described = co_await first_document(client, resource_metadata_urls(server, challenge),
                                                 "authorization_servers", reach);
  if (!described) {
    co_return fail(described.error());
  }
  if (!described->root()) {
    co_return co_await discover_at_origin(client, server, reach);
  }
  Authority authority{.issuer = (*described)["authorization_servers"].at(0).string(),
                      .resource = (*described)["resource"].string(),
                      .reach = reach};
  if (!names_server(authority.resource, server)) {
    co_return fail("the server's OAuth metadata is for another resource, '{}'", excerpt(authority.resource));
  }
  for (const json::Value scope : (*described)["scopes_supported"]) {
    authority.scope += scope.string() + ' ';
  }
  const auto issuer = trusted_url(authority.issuer, "issuer", reach);
  if (!issuer) {
    co_return fail(issuer.error());
  }
  const auto metadata = co_await first_document(client, issuer_metadata_urls(*issuer), "issuer", reach);
  if (!metadata) {
    co_return fail(metadata.error());
  }
  if (!metadata->root()) {
    co_return fail("the issuer {} publishes no OAuth metadata", excerpt(authority.issuer));
  }
  if (!(*metadata)["issuer"].is(authority.issuer)) {
    co_return fail("the OAuth metadata of {} is for another issuer, {}", excerpt(authority.issuer),
                   excerpt((*metadata)["issuer"].string()));
  }
  authority.metadata = *metadata;
  co_return checked(std::move(authority));
}

}  // namespace weir::transport::oauth
