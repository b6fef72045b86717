// All that a handler knows of one request. Nothing about the host is global.
#pragma once

#include <memory>
#include <string>

#include "weir/gateway/host_exchange.hpp"
#include "weir/gateway/tenant.hpp"

namespace weir::gateway {

struct Context {
  Services& services;
  Tenant& tenant;
  Fleet& fleet;
  std::shared_ptr<HostExchange> exchange;
  results::Budget budget;
  CatalogKey catalog_key;
  /// The phase whose tools are listed. Null unless entering a phase changes this host's list.
  std::size_t* listed_phase = nullptr;

  protocol::Era era() const { return exchange->client.era(); }

  /// What the shaper needs to know of a call that has no settings of its own.
  results::Call call(std::string name, json::Document arguments) const {
    return {.caller = tenant.caller(),
            .tool = std::move(name),
            .arguments = std::move(arguments),
            .budget = budget};
  }
};

}  // namespace weir::gateway
