#include "weir/transport/http/server.hpp"

#include <map>
#include <utility>

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/transport/http/serving/exchange.hpp"

namespace weir::transport::http {
namespace {

using namespace std::chrono_literals;

/// So many connections past the limit are told why at one time. Any more are just closed.
constexpr std::size_t max_being_refused = 128;

/// Shared with the connections' tasks, which may outlive the server.
struct Site : Service {
  Handler handler;
  /// Whether each is between requests.
  std::map<std::shared_ptr<Socket>, bool> idle;
  std::size_t being_refused = 0;
  async::Promise<bool> drained;
};

/// Closing with input unread would reset the connection, and the client could lose the response.
async::Task<> close_gently(Socket& socket) {
  co_await socket.flush();
  socket.stop_sending();
  const auto deadline = std::chrono::steady_clock::now() + 2s;
  while (std::chrono::steady_clock::now() < deadline && co_await socket.receive(250ms)) {
    socket.input().clear();
  }
  socket.close();
}

/// True if the connection can carry another request.
async::Task<bool> serve_request(std::shared_ptr<Site> site, std::shared_ptr<Socket> socket) {
  const auto exchange = std::make_shared<SocketExchange>(socket, site);
  if (!co_await exchange->read_head()) {
    co_return false;
  }
  try {
    co_await site->handler(exchange);
  } catch (const std::exception& error) {
    log("internal error: {}", error.what());
  }
  const bool reusable = exchange->finish();
  co_await socket->flush();
  co_return reusable && !site->draining && !socket->has_ended();
}

async::Task<> serve(async::Loop& loop, std::shared_ptr<Site> site, std::shared_ptr<Socket> socket) {
  bool& idle = site->idle[socket];
  // A client that connects and says nothing gets no longer than one that is slow with its headers.
  for (auto patience = site->limits.header_time;; patience = site->limits.idle_time) {
    idle = true;
    if (socket->input().empty() && !co_await socket->receive(patience)) {
      break;
    }
    idle = false;
    if (!co_await serve_request(site, socket)) {
      break;
    }
  }
  co_await close_gently(*socket);
  site->idle.erase(socket);
  if (site->draining && site->idle.empty()) {
    loop.post([drained = site->drained] { drained.set(true); });
  }
}

async::Task<> turn_away(std::shared_ptr<Site> site, std::shared_ptr<Socket> socket) {
  if (site->being_refused == max_being_refused) {
    socket->close();
    co_return;
  }
  ++site->being_refused;
  SocketExchange(socket, site)
      .refuse(
          {503, fmt::format("the limit of {} connections is reached; try again", site->limits.connections)});
  co_await close_gently(*socket);
  --site->being_refused;
}

class SocketServer final : public Server {
public:
  SocketServer(async::Loop& loop, std::shared_ptr<Site> site, std::shared_ptr<Acceptor> acceptor)
      : loop_(loop),
        site_(std::move(site)),
        acceptor_(std::move(acceptor)),
        address_(acceptor_->address()),
        port_(acceptor_->port()) {}
  ~SocketServer() override { close_connections(true); }

  std::string address() const override { return address_; }
  std::uint16_t port() const override { return port_; }
  std::size_t connections() const override { return site_->idle.size(); }
  void on_refusal(std::function<void(int)> observer) override { site_->on_refusal = std::move(observer); }

  async::Task<> drain(async::Duration limit) override {
    acceptor_.reset();
    close_connections(false);
    if (!site_->idle.empty() && !co_await async::wait_for(loop_, site_->drained, limit)) {
      close_connections(true);
      // A moment for the handlers to hear of it.
      co_await async::wait_for(loop_, site_->drained, 250ms);
    }
  }

private:
  void close_connections(bool busy_too) {
    site_->draining = true;
    for (const auto& [socket, idle] : site_->idle) {
      if (idle || busy_too) {
        socket->close();
      }
    }
  }

  async::Loop& loop_;
  std::shared_ptr<Site> site_;
  std::shared_ptr<Acceptor> acceptor_;
  std::string address_;
  std::uint16_t port_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::listen(async::Loop& loop, const std::string& host, std::uint16_t port,
                                               Handler handler, ServerLimits limits) {
  const auto site = std::make_shared<Site>(Service{limits}, std::move(handler));
  auto acceptor = Acceptor::open(loop, host, port, limits.stall_time, [&loop, site](const auto& socket) {
    loop.spawn(site->idle.size() < site->limits.connections ? serve(loop, site, socket)
                                                            : turn_away(site, socket));
  });
  if (!acceptor) {
    return fail(acceptor.error());
  }
  return std::make_unique<SocketServer>(loop, site, std::move(*acceptor));
}

}  // namespace weir::transport::http
