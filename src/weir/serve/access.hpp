// Who may reach the gateway over HTTP, and who they are.
#pragma once

#include <map>
#include <string>

#include "weir/serve/issuer.hpp"
#include "weir/serve/refusal.hpp"

namespace weir::serve {

constexpr std::string_view metadata_path = "/.well-known/oauth-protected-resource";

class Access {
public:
  Access(async::Loop& loop, const config::Serving& settings);

  /// Refuses settings that would leave the gateway open. `host` is the address to listen on.
  static Result<> check(const config::Serving& settings, const std::string& host);

  /// Keeps web pages out, DNS rebinding included.
  Admitted<> check_origin(const http::Incoming& request) const;
  /// Lets a page of a listed origin read the response (CORS). True if that was all that the browser asked.
  bool share_with_page(http::Exchange& exchange) const;
  /// A name that is the same on every replica. Without authentication everyone has the same one.
  async::Task<Admitted<std::string>> identify(const http::Incoming& request);

  /// RFC 9728's document; nothing unless JWTs are accepted.
  std::optional<std::string> metadata(const http::Incoming& request) const;

private:
  async::Task<Admitted<std::string>> identify_by_jwt(const http::Incoming& request, std::string text);
  Refusal challenge(const http::Incoming& request, int status, std::string_view error,
                    std::string message) const;
  std::string own_origin(const http::Incoming& request) const;

  const config::Serving& settings_;
  Result<http::Url> public_url_;
  /// By the digest of the token, so that the time a lookup takes says nothing of it.
  std::map<std::string, std::string> callers_;
  Issuer issuer_;
};

}  // namespace weir::serve
