// The listener on this machine to which the browser brings the issuer's answer (RFC 8252).
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "weir/transport/http/server.hpp"

namespace weir::transport::oauth {

class RedirectListener {
public:
  static Result<RedirectListener> open(async::Loop& loop, std::uint16_t port);

  std::uint16_t port() const { return server_->port(); }
  std::string uri() const;
  /// Only an answer that repeats it counts, so no other page in the browser can end the login.
  const std::string& state() const { return visit_->state; }

  /// Set to the query of the answer.
  async::Promise<std::string> answer() const { return visit_->query; }
  /// Tells the waiting browser how the login ended, and stops listening.
  async::Task<> close(const Result<>& outcome);

private:
  struct Visit {
    std::string state;
    async::Promise<std::string> query;
    async::Promise<Result<>> outcome;
  };

  RedirectListener(std::shared_ptr<Visit> visit, std::unique_ptr<http::Server> server);
  static async::Task<> receive(std::shared_ptr<Visit> visit, std::shared_ptr<http::Exchange> exchange);

  std::shared_ptr<Visit> visit_;
  std::unique_ptr<http::Server> server_;
};

}  // namespace weir::transport::oauth
