#include "weir/store/open.hpp"

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/store/redis/address.hpp"
#include "weir/store/redis/redis_store.hpp"
#include "weir/store/sqlite/sqlite_store.hpp"

namespace weir::store {
namespace {

/// A mistyped URL must not become a folder with a password in its name.
bool is_folder(std::string_view location) {
  return !contains(location.substr(0, location.find('/')), ":") && !contains(location, "://");
}

}  // namespace

std::unique_ptr<ManagedStore> open(const std::string& location, Retention retention) {
  if (!is_folder(location)) {
    return open_redis(location, std::move(retention));
  }
  return open_sqlite(location.empty() ? state_folder() : location, std::move(retention));
}

Result<std::string> describe(const std::string& location) {
  if (!is_folder(location)) {
    return redis::parse_address(location).map(&redis::Address::name);
  }
  return location.empty() ? state_folder() : location;
}

}  // namespace weir::store
