#include "weir/upstream/handshake.hpp"

#include "weir/async/wait.hpp"
#include "weir/protocol/legacy.hpp"
#include "weir/protocol/modern.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using protocol::Era;
using protocol::Greeting;
using transport::Failure;

/// Long enough for a launcher to download the server.
constexpr async::Duration start_limit = 60s;
/// Some legacy servers ignore what they do not know, and look just like a slow start.
constexpr async::Duration probe_patience = 1500ms;
/// Over HTTP nearly all refuse it at once, so a slow answer is more likely a slow server.
constexpr async::Duration remote_probe_patience = 20s;

class Handshake {
public:
  Handshake(Connection& connection, const protocol::Client& client)
      : connection_(connection), exchange_(std::make_shared<Exchange>(client)) {}

  async::Promise<Answer> send(Era era) {
    if (era == Era::modern) {
      return connection_.request({"server/discover", {}}, exchange_,
                                 {.revision = protocol::modern_revision, .deadline = start_limit});
    }
    return connection_.request({"initialize", protocol::legacy::initialize_params(exchange_->client)},
                               exchange_, {.revision = "", .deadline = start_limit});
  }

  async::Task<tl::expected<Greeting, Failure>> conclude(Era era, async::Promise<Answer> sent) {
    Answer answer = co_await sent;
    if (era == Era::modern && answer && answer->has_code(protocol::ErrorCode::unsupported_version)) {
      answer = co_await send(era);
    }
    if (!answer) {
      co_return tl::unexpected(answer.error());
    }
    if (answer->is_error) {
      co_return rejected(fmt::format("refused {}: {}", era == Era::modern ? "server/discover" : "initialize",
                                     answer->message()));
    }
    co_return era == Era::modern ? accept_modern(answer->body) : accept_legacy(answer->body);
  }

private:
  static tl::unexpected<Failure> rejected(std::string message) {
    return tl::unexpected(Failure{Failure::Kind::rejected, std::move(message)});
  }

  tl::expected<Greeting, Failure> accept_modern(const json::Document& result) {
    auto greeting = protocol::modern::read_greeting(result);
    if (!greeting) {
      return rejected(fmt::format("does not offer protocol revision {}", protocol::modern_revision));
    }
    connection_.agree(protocol::modern_revision);
    return *std::move(greeting);
  }

  tl::expected<Greeting, Failure> accept_legacy(const json::Document& result) {
    const auto revision = protocol::legacy::known_revision(result["protocolVersion"].escaped());
    if (!revision) {
      return rejected(fmt::format("answered initialize with the unknown protocol revision '{}'",
                                  result["protocolVersion"].escaped()));
    }
    connection_.agree(*revision);
    connection_.notify({"notifications/initialized", {}});
    return protocol::legacy::read_greeting(result);
  }

  Connection& connection_;
  std::shared_ptr<Exchange> exchange_;
};

}  // namespace

async::Task<Result<Greeting>> greet(async::Loop& loop, Connection& connection, protocol::Client client,
                                    Era preferred, bool only, bool is_remote) {
  Handshake handshake(connection, client);
  Era first = preferred;
  Era second = preferred == Era::modern ? Era::legacy : Era::modern;
  async::Promise<Answer> sent_first = handshake.send(first);
  std::optional<async::Promise<Answer>> sent_second;
  if (first == Era::modern && !only &&
      !co_await async::wait_for(loop, sent_first, is_remote ? remote_probe_patience : probe_patience)) {
    // A server of both eras turns legacy once it reads `initialize`, so that answer now decides.
    std::swap(first, second);
    sent_second = std::exchange(sent_first, handshake.send(first));
  }
  auto greeting = co_await handshake.conclude(first, sent_first);
  if (!greeting && !only && greeting.error().kind == Failure::Kind::rejected) {
    auto other = co_await handshake.conclude(second, sent_second ? *sent_second : handshake.send(second));
    // When both are refused, the cause is in the reply to the request that the server knew.
    if (other || second == Era::legacy || other.error().kind == Failure::Kind::login_needed) {
      greeting = std::move(other);
    }
  }
  if (!greeting) {
    co_return fail("{}", greeting.error().message);
  }
  co_return *std::move(greeting);
}

}  // namespace weir::upstream
