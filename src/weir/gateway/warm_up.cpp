#include "weir/gateway/warm_up.hpp"

#include <algorithm>

#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/gateway/identity.hpp"

namespace weir::gateway {
namespace {

using namespace std::chrono_literals;
using upstream::Listing;
using upstream::Server;

/// A live list is better than a saved one, but some hosts wait only a second.
constexpr async::Duration wrapped_patience = 600ms;
constexpr async::Duration first_patience = 20s;
/// For a server that used up `first_patience` last time.
constexpr async::Duration second_patience = 2s;
constexpr auto recent = 1h;

store::Key key_of(const std::string& caller, const Server& server) {
  return {caller, listing_id(server.config()) + abilities_of(server.client())};
}

async::Task<std::optional<Listing>> load_listing(Services& services, const std::string& caller,
                                                 const Server& server) {
  return services.loop.offload([&store = *services.store, key = key_of(caller, server)] {
    auto saved = store.get_catalog(key).value_or(std::nullopt);
    return saved ? upstream::decode_listing(*std::move(saved)) : std::nullopt;
  });
}

async::Task<> warm_up_wrapped(Services& services, const std::string& caller, Server& server) {
  server.start();
  if (!services.config.transparent &&
      !co_await async::wait_for(services.loop, server.listed(), wrapped_patience)) {
    if (auto saved = co_await load_listing(services, caller, server); saved && saved->greeting) {
      server.assume(*std::move(saved));
    }
  }
  co_await server.listed();
}

async::Task<> warm_up_one_of_many(Services& services, const std::string& caller, Server& server) {
  auto saved = co_await load_listing(services, caller, server);
  if (saved && saved->greeting) {
    const bool is_recent = std::chrono::system_clock::now() - saved->saved < recent;
    server.assume(*std::move(saved));
    if (!is_recent) {
      server.start();
    }
    co_return;
  }
  server.start();
  const async::Duration patience =
      std::min<async::Duration>(saved ? second_patience : first_patience, server.config().timeout);
  if (!co_await async::wait_for(services.loop, server.listed(), patience)) {
    server.assume({.failure = "did not list its tools in time"});
    log("{}: {}", server.name(), server.listing().failure);
    co_await save_listing(services, caller, server);
  }
}

}  // namespace

async::Task<> warm_up(Services& services, std::string caller, std::shared_ptr<Server> server) {
  co_await (services.wraps_one() ? warm_up_wrapped : warm_up_one_of_many)(services, caller, *server);
}

async::Task<> save_listing(Services& services, const std::string& caller, const Server& server) {
  const Listing& listing = server.listing();
  return services.loop.offload([&store = *services.store, key = key_of(caller, server),
                                text = upstream::encode(listing.failure.empty() ? listing : Listing())] {
    // Without it the next start is only slower.
    std::ignore = store.put_catalog(key, text);
  });
}

}  // namespace weir::gateway
