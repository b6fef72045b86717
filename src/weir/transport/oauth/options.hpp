// What a user can say about logging in to a server. All of it is optional.
#pragma once

#include <cstdint>
#include <string>

namespace weir::transport {

struct OAuthOptions {
  /// A client that was registered by hand.
  std::string client_id;
  std::string client_secret;
  /// The HTTPS address of a Client ID Metadata Document, used as the id where the issuer accepts one.
  std::string client_metadata_url;
  /// Scopes to ask for in place of those that the server names, separated by spaces.
  std::string scope;
  /// The port of the redirect to this machine, for a client registered with a fixed one. 0 is any.
  std::uint16_t redirect_port = 0;
  /// Lets a public server name an issuer on a private network, such as a company's own.
  bool private_issuer = false;
};

}  // namespace weir::transport
