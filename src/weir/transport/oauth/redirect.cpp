#include "weir/transport/oauth/redirect.hpp"

#include <utility>

#include "weir/base/system.hpp"
#include "weir/transport/http/encoding.hpp"

namespace weir::transport::oauth {
namespace {

constexpr std::string_view loopback = "127.0.0.1";
constexpr std::string_view callback_path = "/callback";

// Plain text, since it may quote the issuer.
void show(http::Exchange& exchange, int status, std::string text) {
  exchange.reply(status,
                 {{"Content-Type", "text/plain; charset=utf-8"},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Cache-Control", "no-store"}},
                 std::move(text));
}

}  // namespace

RedirectListener::RedirectListener(std::shared_ptr<Visit> visit, std::unique_ptr<http::Server> server)
    : visit_(std::move(visit)), server_(std::move(server)) {}

Result<RedirectListener> RedirectListener::open(async::Loop& loop, std::uint16_t port) {
  const auto visit = std::make_shared<Visit>(random_id(32));
  auto server = http::Server::listen(loop, std::string(loopback), port,
                                     [visit](const auto& exchange) { return receive(visit, exchange); },
                                     {.connections = 32});
  if (!server) {
    return fail(server.error());
  }
  return RedirectListener(visit, std::move(*server));
}

std::string RedirectListener::uri() const {
  return fmt::format("http://{}:{}{}", loopback, port(), callback_path);
}

async::Task<> RedirectListener::receive(std::shared_ptr<Visit> visit,
                                        std::shared_ptr<http::Exchange> exchange) {
  const http::Incoming& request = exchange->request();
  if (request.method != "GET" || request.path() != callback_path) {
    co_return show(*exchange, 404, "There is nothing here.\n");
  }
  if (http::form_field(request.query(), "state") != visit->state) {
    co_return show(*exchange, 400, "This is not the login that weir is waiting for.\n");
  }
  visit->query.set(std::string(request.query()));
  if (const Result<> outcome = co_await visit->outcome; !outcome) {
    co_return show(*exchange, 400, fmt::format("The login failed: {}\n", outcome.error().message));
  }
  show(*exchange, 200, "You are logged in. You can close this tab.\n");
}

async::Task<> RedirectListener::close(const Result<>& outcome) {
  visit_->outcome.set(outcome);
  co_await server_->drain(std::chrono::seconds(1));
}

}  // namespace weir::transport::oauth
