// Chooses a store by its location: a folder for SQLite, or a redis:// URL for Redis or Valkey.
// An empty location is the user's state folder.
#pragma once

#include <memory>
#include <string>

#include "weir/store/managed_store.hpp"

namespace weir::store {

/// Touches nothing until first use. While the location cannot be used, each call fails with the cause.
std::unique_ptr<ManagedStore> open(const std::string& location, Retention retention = {});

/// The location without its password, for people. It fails for a URL that can never work, so that a command
/// can refuse one at its start.
Result<std::string> describe(const std::string& location);

}  // namespace weir::store
