// Signed access tokens (RFC 7519) and the public keys (RFC 7517) that check them. Pure.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/config/serving.hpp"
#include "weir/json/value.hpp"

namespace weir::serve {

struct Token {
  json::Document header;
  json::Document claims;
  std::string signed_part;
  std::string signature;
};

Result<Token> parse_token(std::string_view text);

/// Only RSA, ECDSA and Ed25519: a shared secret or `none` never passes.
class KeySet {
public:
  KeySet() = default;
  /// Keys that cannot check signatures are skipped.
  explicit KeySet(const json::Document& jwks);

  bool empty() const { return keys_.empty(); }
  bool verifies(const Token& token) const;

private:
  struct Key;
  std::vector<std::shared_ptr<const Key>> keys_;
};

/// The issuer, the audience and the times. `now` is in seconds since 1970. Gives the subject.
Result<std::string> check_claims(json::Value claims, const config::Jwt& expected, std::int64_t now);
bool has_scopes(json::Value claims, const std::vector<std::string>& scopes);

}  // namespace weir::serve
