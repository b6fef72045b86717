#include "weir/store/sqlite/eviction.hpp"

#include <limits>

#include "weir/store/managed_store.hpp"
#include "weir/store/packing.hpp"

namespace weir::store::sqlite {
namespace {

/// Drops the least recently used original, unless it was used after `cutoff`.
bool drop_oldest(Database& database, const Retention& retention, std::int64_t cutoff) {
  const auto number =
      database.number("SELECT number FROM originals WHERE used <= ? ORDER BY used LIMIT 1", cutoff);
  if (number == 0) {
    return false;
  }
  database.run(
      "INSERT INTO expired (caller, id, used, call) SELECT caller, id, used, call FROM originals "
      "WHERE number = ?",
      number);
  database.run("DELETE FROM expired WHERE number <= last_insert_rowid() - ?", retention.max_expired);
  database.run("DELETE FROM originals WHERE number = ?", number);
  return true;
}

/// Returns whether it stopped at `most`.
bool drop_expired(Database& database, const Retention& retention, int most) {
  const auto cutoff = expiry_cutoff(retention);
  while (most > 0 && drop_oldest(database, retention, cutoff)) {
    --most;
  }
  return most == 0;
}

}  // namespace

std::int64_t expiry_cutoff(const Retention& retention) {
  return to_stamp(retention.now() - retention.keep_for);
}

void make_room(Database& database, const Retention& retention, std::size_t cost) {
  drop_expired(database, retention, 2);
  while (database.number("SELECT cost FROM total") + cost > retention.max_bytes &&
         drop_oldest(database, retention, std::numeric_limits<std::int64_t>::max())) {
  }
}

bool sweep(Database& database, const Retention& retention) {
  if (drop_expired(database, retention, 32)) {
    return true;
  }
  // Free pages go back to the file system, except for a few that the next results will fill.
  constexpr std::int64_t spare_pages = 256;
  if (const auto free_pages = database.number("PRAGMA freelist_count"); free_pages > spare_pages) {
    database.run("PRAGMA incremental_vacuum(256)");
    return database.number("PRAGMA freelist_count") < free_pages;
  }
  const Time long_ago = retention.now() - remember_for;
  database.run("DELETE FROM expired WHERE used <= ?", to_stamp(long_ago - retention.keep_for));
  database.run("DELETE FROM catalogs WHERE written <= ?", to_stamp(long_ago));
  return false;
}

}  // namespace weir::store::sqlite
