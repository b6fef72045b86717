#include "weir/serve/service.hpp"

#include <charconv>

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/base/text.hpp"
#include "weir/gateway/identity.hpp"
#include "weir/serve/access.hpp"
#include "weir/serve/endpoint.hpp"
#include "weir/store/sqlite/patience.hpp"
#include "weir/transport/signals.hpp"

namespace weir::serve {
namespace {

constexpr std::string_view endpoint_path = "/mcp";
constexpr async::Duration last_replies_limit = std::chrono::seconds(2);

struct Address {
  std::string host;
  std::uint16_t port = 0;
};

Result<Address> parse_address(std::string_view text) {
  const auto colon = text.rfind(':');
  std::string_view host = colon == std::string_view::npos ? "" : text.substr(0, colon);
  const std::string_view port = text.substr(colon + 1);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  Address address{host.empty() ? "127.0.0.1" : std::string(host)};
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (error != std::errc() || end != port.data() + port.size()) {
    return fail("cannot listen on '{}': give ADDRESS:PORT, as in 127.0.0.1:8787", text);
  }
  return address;
}

class Service {
public:
  explicit Service(gateway::Gateway& gateway)
      : gateway_(gateway),
        loop_(gateway.services().loop),
        config_(gateway.services().config),
        servers_digest_(gateway::local_caller(config_)),
        access_(loop_, config_.serving),
        endpoint_(gateway, metrics_) {}

  Result<> listen(const Address& address) {
    const http::ServerLimits limits{.body_bytes = config_.serving.max_body_bytes,
                                    .connections = config_.serving.max_connections};
    auto server = http::Server::listen(loop_, address.host, address.port,
                                       std::bind_front(&Service::handle, this), limits);
    if (!server) {
      return fail(server.error());
    }
    server_ = *std::move(server);
    server_->on_refusal([this](int status) { metrics_.count_refusal(status); });
    const std::string bound = server_->address();
    log("serving http://{}:{}{}", contains(bound, ":") ? '[' + bound + ']' : bound, server_->port(),
        endpoint_path);
    sweep();
    return {};
  }

  /// Setting `hurry` ends the wait for open requests.
  async::Task<> drain(async::Promise<bool> hurry) {
    const async::Duration limit = config_.serving.drain_limit;
    const auto drained = async::start(loop_, server_->drain(limit + 2 * last_replies_limit));
    // Only now, so that a host that reconnects at once is refused, and not accepted and then reset.
    endpoint_.end_streams();
    drained.then([hurry](bool /*drained*/) { hurry.set(true); });
    co_await async::wait_for(loop_, hurry, limit);
    // The requests that are still open fail as their servers end, so each gets its reply.
    store::sqlite::lose_patience();
    co_await gateway_.close();
    co_await async::wait_for(loop_, drained, last_replies_limit);
  }

private:
  async::Task<> handle(std::shared_ptr<http::Exchange> exchange) {
    if (const auto handled = co_await route(exchange); !handled && !exchange->has_begun()) {
      metrics_.count_refusal(handled.error().status);
      send(*exchange, handled.error());
    }
  }

  async::Task<Admitted<>> route(std::shared_ptr<http::Exchange> exchange) {
    const http::Incoming& request = exchange->request();
    // A load balancer's probe has no token, and may use any name.
    if (request.path() == "/health") {
      reply_json(*exchange, 200, R"({"status":"ok"})");
      co_return {};
    }
    if (const auto allowed = access_.check_origin(request); !allowed) {
      co_return allowed;
    }
    if (access_.share_with_page(*exchange)) {
      co_return {};
    }
    if (auto metadata =
            request.path().starts_with(metadata_path) ? access_.metadata(request) : std::nullopt) {
      reply_json(*exchange, 200, *std::move(metadata));
      co_return {};
    }
    const auto identity = co_await access_.identify(request);
    if (!identity) {
      co_return refuse(identity.error());
    }
    if (request.path() == "/metrics") {
      exchange->reply(
          200, {{"Content-Type", "text/plain; version=0.0.4"}},
          metrics_.text({server_->connections(), endpoint_.sessions().size(), gateway_.callers()}));
      co_return {};
    }
    const auto options = session_options(request, *identity);
    co_return options ? co_await endpoint_.handle(exchange, *options) : refuse(options.error());
  }

  Admitted<gateway::Session::Options> session_options(const http::Incoming& request,
                                                      const std::string& identity) const {
    gateway::Session::Options options{.caller = fmt::format("{} {}", servers_digest_, identity),
                                      .toolset = config_.toolset,
                                      .host_picks_catalog = false};
    std::string_view path = request.path();
    path.remove_suffix(path.ends_with('/') ? 1 : 0);
    if (path != endpoint_path) {
      options.toolset = path.substr(path.rfind('/') + 1);
      // A toolset that was chosen for the whole gateway is all that it offers.
      if (path != fmt::format("{}/{}", endpoint_path, options.toolset) ||
          !config_.toolsets.contains(options.toolset) ||
          (!config_.toolset.empty() && options.toolset != config_.toolset)) {
        return refuse({404, "Nothing is here; the endpoint is /mcp, or /mcp/NAME for a toolset"});
      }
    }
    if (gateway_.callers() >= config_.serving.max_callers && !gateway_.has_caller(options.caller)) {
      return refuse({503,
                     fmt::format("More than the limit of {} callers", config_.serving.max_callers),
                     {{"Retry-After", "10"}}});
    }
    return options;
  }

  void sweep() {
    endpoint_.sessions().end_idle();
    gateway_.dismiss_idle_callers(config_.serving.idle_limit);
    sweeper_ =
        loop_.after(std::min(config_.serving.idle_limit, std::chrono::seconds(30)), [this] { sweep(); });
  }

  gateway::Gateway& gateway_;
  async::Loop& loop_;
  const config::Config& config_;
  /// Gateways with other servers may share the store, and must not share results.
  std::string servers_digest_;
  Metrics metrics_;
  Access access_;
  Endpoint endpoint_;
  std::unique_ptr<http::Server> server_;
  async::Timer sweeper_;
};

}  // namespace

async::Task<Result<>> serve_http(gateway::Gateway& gateway) {
  const config::Serving& settings = gateway.services().config.serving;
  const async::Promise<bool> asked_to_end;
  const async::Promise<bool> asked_again;
  const auto signals = transport::SignalWatch::for_termination(
      gateway.services().loop, [&] { (asked_to_end.is_set() ? asked_again : asked_to_end).set(true); });
  gateway.services().hosts = settings.authenticates() ? gateway::Hosts::authenticated : gateway::Hosts::local;
  Service service(gateway);
  const auto listening = parse_address(settings.listen).and_then([&](const Address& address) {
    return Access::check(settings, address.host).and_then([&] { return service.listen(address); });
  });
  if (listening) {
    co_await asked_to_end;
    log("draining");
    co_await service.drain(asked_again);
  }
  co_return listening;
}

}  // namespace weir::serve
