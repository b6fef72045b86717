// Requests to an issuer's token and revocation endpoints.
#pragma once

#include <string>

#include "weir/transport/http/client.hpp"
#include "weir/transport/http/encoding.hpp"
#include "weir/transport/oauth/vault.hpp"

namespace weir::transport::oauth {

/// For any answer of an issuer.
constexpr std::size_t max_document_bytes = std::size_t{1} << 20U;

struct TokenError {
  std::string message;
  /// The issuer said no, so trying again will not help.
  bool final = false;
};

/// `login` with the tokens that the issuer gives for `grant`.
async::Task<tl::expected<Login, TokenError>> request_tokens(http::Client& client, Login login,
                                                            http::Form grant);

/// Does nothing where the issuer has no endpoint for it.
async::Task<Result<>> revoke_tokens(http::Client& client, const Login& login);

bool is_due_for_renewal(const Login& login);

/// An OAuth error and its description, which are the issuer's words, fit for one line.
std::string describe_error(std::string_view code, std::string_view description);
std::string describe_error(const http::Response& response);

}  // namespace weir::transport::oauth
