// The settings of `weir serve`: the table [serve] of weir.toml.
#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace weir::config {

struct Jwt {
  /// Empty when JWTs are not accepted.
  std::string issuer;
  std::string audience;
  /// Empty to take it from the issuer's metadata.
  std::string jwks_url;
  /// A token needs all of these.
  std::vector<std::string> scopes;
};

struct Serving {
  std::string listen = "127.0.0.1:8787";
  /// Where hosts reach `/mcp`, if that is through a proxy.
  std::string public_url;
  /// Globs, beside this machine's own names and that of `public_url`.
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> allowed_origins;

  /// Static bearer tokens, by the name of their caller.
  std::map<std::string, std::string> tokens;
  Jwt jwt;
  /// Why the credentials cannot be used, such as an unset variable. Only `weir serve` minds.
  std::string problem;

  std::size_t max_body_bytes = std::size_t{256} << 20U;
  std::size_t max_connections = 1024;
  std::size_t max_sessions = 10000;
  std::size_t max_callers = 1000;
  /// Then a session ends, and so do the servers of a caller with no session.
  std::chrono::seconds idle_limit = std::chrono::hours(1);
  std::chrono::seconds drain_limit = std::chrono::seconds(30);

  bool authenticates() const { return !tokens.empty() || !jwt.issuer.empty(); }
};

class Section;
void read_serving(Section& section, Serving& serving);

}  // namespace weir::config
