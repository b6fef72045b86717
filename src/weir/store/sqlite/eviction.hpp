// What leaves a SQLite store, and when. Each function works inside a write transaction.
#pragma once

#include "weir/store/sqlite/database.hpp"
#include "weir/store/store.hpp"

namespace weir::store::sqlite {

/// Drops the least recently used originals until `cost` more fits. It also drops a few that have expired,
/// for processes that end before any housekeeping.
void make_room(Database& database, const Retention& retention, std::size_t cost);

/// A step of housekeeping that is short enough for writers to wait for. Returns whether more remains.
bool sweep(Database& database, const Retention& retention);

}  // namespace weir::store::sqlite
