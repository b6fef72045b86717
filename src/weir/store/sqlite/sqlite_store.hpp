// The default store: one SQLite file that any number of a user's weir processes share.
#pragma once

#include <memory>
#include <string>

#include "weir/store/managed_store.hpp"

namespace weir::store {

std::unique_ptr<ManagedStore> open_sqlite(const std::string& folder, Retention retention);

}  // namespace weir::store
