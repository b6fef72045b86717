#include "weir/serve/jwt.hpp"

#include <algorithm>
#include <array>

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/param_build.h>
#include <openssl/rsa.h>

#include "weir/base/text.hpp"
#include "weir/transport/http/encoding.hpp"

namespace weir::serve {
namespace {

constexpr double clock_skew_seconds = 60;
constexpr int least_rsa_bits = 2048;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Algorithm {
  std::string_view name;
  /// The curve, or RSA.
  std::string_view key_kind;
  const char* digest;
};

constexpr std::array<Algorithm, 10> algorithms = {{
    {"RS256", "RSA", "SHA256"},
    {"RS384", "RSA", "SHA384"},
    {"RS512", "RSA", "SHA512"},
    {"PS256", "RSA", "SHA256"},
    {"PS384", "RSA", "SHA384"},
    {"PS512", "RSA", "SHA512"},
    {"ES256", "P-256", "SHA256"},
    {"ES384", "P-384", "SHA384"},
    {"ES512", "P-521", "SHA512"},
    {"EdDSA", "Ed25519", nullptr},
}};

/// Empty for anything malformed.
std::string from_base64url(std::string_view text) {
  std::string standard(text);
  std::ranges::replace(standard, '-', '+');
  std::ranges::replace(standard, '_', '/');
  standard.resize((standard.size() + 3) / 4 * 4, '=');
  return transport::http::from_base64(standard).value_or("");
}

const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

BIGNUM* big_number(std::string_view bytes) {
  return BN_bin2bn(bytes_of(bytes), static_cast<int>(bytes.size()), nullptr);
}

/// Null if the key is malformed.
Owned<EVP_PKEY> import_key(json::Value jwk, const std::string& kind) {
  const Owned<OSSL_PARAM_BLD> builder(OSSL_PARAM_BLD_new(), OSSL_PARAM_BLD_free);
  const Owned<BIGNUM> modulus(big_number(from_base64url(jwk["n"].escaped())), BN_free);
  const Owned<BIGNUM> exponent(big_number(from_base64url(jwk["e"].escaped())), BN_free);
  const bool is_ecdsa = kind.starts_with("P-");
  const std::string point =
      (is_ecdsa ? "\x04" : "") + from_base64url(jwk["x"].escaped()) + from_base64url(jwk["y"].escaped());
  if (kind == "RSA") {
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_N, modulus.get());
    OSSL_PARAM_BLD_push_BN(builder.get(), OSSL_PKEY_PARAM_RSA_E, exponent.get());
  } else {
    OSSL_PARAM_BLD_push_utf8_string(builder.get(), OSSL_PKEY_PARAM_GROUP_NAME, kind.c_str(), 0);
    OSSL_PARAM_BLD_push_octet_string(builder.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size());
  }
  const Owned<OSSL_PARAM> parameters(OSSL_PARAM_BLD_to_param(builder.get()), OSSL_PARAM_free);
  const Owned<EVP_PKEY_CTX> context(
      EVP_PKEY_CTX_new_from_name(nullptr, is_ecdsa ? "EC" : kind.c_str(), nullptr), EVP_PKEY_CTX_free);
  EVP_PKEY* key = nullptr;
  if (context && EVP_PKEY_fromdata_init(context.get()) == 1) {
    EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.get());
  }
  return {key, EVP_PKEY_free};
}

/// A JWT joins the two numbers of an ECDSA signature; OpenSSL wants them in DER.
std::string ecdsa_to_der(std::string_view joined) {
  const Owned<ECDSA_SIG> signature(ECDSA_SIG_new(), ECDSA_SIG_free);
  ECDSA_SIG_set0(signature.get(), big_number(joined.substr(0, joined.size() / 2)),
                 big_number(joined.substr(joined.size() / 2)));
  std::string der(i2d_ECDSA_SIG(signature.get(), nullptr), '\0');
  auto* out = reinterpret_cast<unsigned char*>(der.data());
  i2d_ECDSA_SIG(signature.get(), &out);
  return der;
}

bool is_signed_by(EVP_PKEY* key, const Algorithm& algorithm, const Token& token) {
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_PKEY_CTX* settings = nullptr;
  if (EVP_DigestVerifyInit_ex(context.get(), &settings, algorithm.digest, nullptr, nullptr, key, nullptr) !=
          1 ||
      (algorithm.name.starts_with("PS") &&
       EVP_PKEY_CTX_set_rsa_padding(settings, RSA_PKCS1_PSS_PADDING) != 1)) {
    return false;
  }
  const std::string signature =
      algorithm.name.starts_with("ES") ? ecdsa_to_der(token.signature) : token.signature;
  return EVP_DigestVerify(context.get(), bytes_of(signature), signature.size(), bytes_of(token.signed_part),
                          token.signed_part.size()) == 1;
}

bool names(json::Value one_or_many, std::string_view name) {
  return one_or_many.is(name) ||
         std::ranges::any_of(one_or_many, [&](json::Value one) { return one.is(name); });
}

}  // namespace

struct KeySet::Key {
  json::Document jwk;
  std::string kind;
  Owned<EVP_PKEY> key;
};

Result<Token> parse_token(std::string_view text) {
  const auto parts = split(text, '.');
  if (parts.size() == 3) {
    auto header = json::Document::parse(from_base64url(parts[0]));
    auto claims = json::Document::parse(from_base64url(parts[1]));
    if (header && claims) {
      return Token{*std::move(header), *std::move(claims), std::string(text.substr(0, text.rfind('.'))),
                   from_base64url(parts[2])};
    }
  }
  return fail("the token is not known");
}

KeySet::KeySet(const json::Document& jwks) {
  for (const json::Value jwk : jwks["keys"]) {
    std::string kind = jwk[jwk["kty"].is("RSA") ? "kty" : "crv"].string();
    if (jwk["use"].is("enc") || std::ranges::count(algorithms, kind, &Algorithm::key_kind) == 0) {
      continue;
    }
    if (auto key = import_key(jwk, kind);
        key && (kind != "RSA" || EVP_PKEY_get_bits(key.get()) >= least_rsa_bits)) {
      keys_.push_back(std::make_shared<Key>(jwks.part(jwk), std::move(kind), std::move(key)));
    }
  }
}

bool KeySet::verifies(const Token& token) const {
  const auto* algorithm = std::ranges::find(algorithms, token.header["alg"].escaped(), &Algorithm::name);
  if (algorithm == algorithms.end() || token.header["crit"]) {
    return false;
  }
  return std::ranges::any_of(keys_, [&](const auto& key) {
    const auto agrees = [&](std::string_view member) {
      return !key->jwk[member] || !token.header[member] || key->jwk[member].is(token.header[member].string());
    };
    return key->kind == algorithm->key_kind && agrees("kid") && agrees("alg") &&
           is_signed_by(key->key.get(), *algorithm, token);
  });
}

Result<std::string> check_claims(json::Value claims, const config::Jwt& expected, std::int64_t now) {
  if (!claims["iss"].is(expected.issuer)) {
    return fail("the token is from another issuer");
  }
  if (!names(claims["aud"], expected.audience)) {
    return fail("the token is for another audience");
  }
  if (claims["exp"].number().value_or(0) + clock_skew_seconds < static_cast<double>(now)) {
    return fail("the token has expired, or has no expiry");
  }
  if (claims["nbf"].number().value_or(0) - clock_skew_seconds > static_cast<double>(now)) {
    return fail("the token is not valid yet");
  }
  if (claims["sub"].escaped().empty()) {
    return fail("the token has no subject");
  }
  return claims["sub"].string();
}

bool has_scopes(json::Value claims, const std::vector<std::string>& scopes) {
  const json::Value granted = claims["scope"] ? claims["scope"] : claims["scp"];
  const std::string words = granted.string();
  return std::ranges::all_of(scopes, [&](const std::string& scope) {
    return names(granted, scope) || std::ranges::count(split(words, ' '), scope) > 0;
  });
}

}  // namespace weir::serve
