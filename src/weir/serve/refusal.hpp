// Turning an HTTP request away before it reaches the gateway.
#pragma once

#include <string>
#include <string_view>

#include "weir/gateway/session.hpp"
#include "weir/transport/http/server.hpp"

namespace weir::serve {

namespace http = transport::http;

struct Refusal {
  int status = 400;
  std::string message;
  http::Headers headers;
  protocol::ErrorCode code = protocol::ErrorCode::invalid_request;
};

template <class T = void>
using Admitted = tl::expected<T, Refusal>;

inline tl::unexpected<Refusal> refuse(Refusal refusal) {
  return tl::unexpected(std::move(refusal));
}

inline void reply_json(http::Exchange& exchange, int status, std::string body, http::Headers headers = {}) {
  headers.emplace_back("Content-Type", "application/json");
  exchange.reply(status, std::move(headers), std::move(body));
}

/// As a JSON-RPC error, which is what hosts show their users.
inline void send(http::Exchange& exchange, const Refusal& refusal) {
  reply_json(exchange, refusal.status, gateway::refuse({}, refusal.code, refusal.message).text,
             refusal.headers);
}

}  // namespace weir::serve
