// The servers that one kind of host uses, and the catalogs built from them.
#pragma once

#include <compare>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "weir/catalog/catalog.hpp"
#include "weir/gateway/services.hpp"
#include "weir/upstream/server.hpp"

namespace weir::gateway {

using Servers = std::vector<std::shared_ptr<upstream::Server>>;

/// What a catalog depends on, beside the servers and the configuration.
struct CatalogKey {
  std::string toolset;
  bool host_searches = false;

  auto operator<=>(const CatalogKey&) const = default;
};

class Fleet {
public:
  Fleet(Services& services, const std::string& caller, Servers servers);

  const Servers& servers() const { return servers_; }
  /// Null if there is none of this name.
  std::shared_ptr<upstream::Server> find(std::string_view name) const;
  /// Set when every server has a listing.
  const async::Promise<bool>& listed() const { return listed_; }

  /// The listings as they are now.
  std::vector<catalog::Source> sources() const;
  /// From the listings as they are now. A host that was `shown` it must be told when it changes.
  catalog::Catalog catalog(const CatalogKey& key, bool shown = false);
  /// Brings the catalogs up to date. True if a list that was shown has changed.
  bool review();
  /// Tries the servers that failed again, in the background and not too often.
  void retry_failed();

private:
  struct View {
    std::vector<catalog::Source> sources;
    catalog::Catalog catalog;
    bool shown = false;
  };

  View build(const CatalogKey& key) const;

  Services& services_;
  Servers servers_;
  async::Promise<bool> listed_;
  std::map<CatalogKey, View> views_;
  std::chrono::steady_clock::time_point last_retry_ = std::chrono::steady_clock::now();
};

/// The key of a host that says nothing of itself.
CatalogKey configured_key(const config::Config& config);

/// The catalog's options for these settings.
catalog::Options catalog_options(const config::Config& config, const CatalogKey& key);

}  // namespace weir::gateway
