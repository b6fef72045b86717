// Finding out who issues a server's tokens. Every URL here comes from the server, so each must be HTTPS
// unless it is on this machine, and may lead nowhere more private than the server itself.
#pragma once

#include <string>

#include "weir/json/value.hpp"
#include "weir/transport/http/client.hpp"
#include "weir/transport/oauth/challenge.hpp"

namespace weir::transport::oauth {

struct Authority {
  std::string issuer;
  /// The issuer's metadata (RFC 8414). Its endpoints have been checked.
  json::Document metadata;
  /// The server's identifier (RFC 8707), spelled as it spells it.
  std::string resource;
  /// All the scopes that the server lists.
  std::string scope;
  http::Network reach = http::Network::internet;
  /// Nothing was published, so the endpoints are the defaults of 2025-03-26.
  bool guessed = false;

  /// Whether the metadata's array `key` has `value`.
  bool lists(std::string_view key, std::string_view value) const;
};

/// `what` names the URL in the error.
Result<http::Url> trusted_url(const std::string& text, std::string_view what, http::Network reach);

/// Where an issuer may publish its metadata, in the order to try.
std::vector<std::string> issuer_metadata_urls(const http::Url& issuer);

/// Whether `resource` identifies `server`: the same origin, and its path or one above it.
bool names_server(const std::string& resource, const http::Url& server);

async::Task<Result<Authority>> discover(http::Client& client, const http::Url& server,
                                        const Challenge& challenge, http::Network reach);

}  // namespace weir::transport::oauth
