// The signing keys of the issuer of JWTs, fetched when first needed and again when they rotate.
#pragma once

#include <chrono>
#include <optional>

#include "weir/async/loop.hpp"
#include "weir/serve/jwt.hpp"
#include "weir/transport/http/client.hpp"

namespace weir::serve {

class Issuer {
public:
  Issuer(async::Loop& loop, const config::Jwt& settings) : loop_(loop), settings_(settings), client_(loop) {}

  /// An error means that there are no keys to check with.
  async::Task<Result<bool>> has_signed(const Token& token);

private:
  async::Task<> refresh();
  async::Task<Result<json::Document>> fetch_keys();
  async::Task<Result<json::Document>> fetch(std::string url);

  async::Loop& loop_;
  const config::Jwt& settings_;
  transport::http::Client client_;
  KeySet keys_;
  std::optional<async::Promise<bool>> refreshed_;
  std::chrono::steady_clock::time_point last_attempt_;
};

}  // namespace weir::serve
