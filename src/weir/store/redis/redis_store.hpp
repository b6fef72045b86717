// The store that replicas share: one Redis or Valkey server.
#pragma once

#include <memory>
#include <string_view>

#include "weir/store/managed_store.hpp"

namespace weir::store {

std::unique_ptr<ManagedStore> open_redis(std::string_view url, Retention retention);

}  // namespace weir::store
