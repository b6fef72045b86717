#include "weir/store/sqlite/eviction.hpp"

#include "weir/store/managed_store.hpp"
#include "weir/store/packing.hpp"

namespace weir::store::sqlite {
namespace {

/// Keeps its call. False if the number is 0, which stands for no original.
bool drop(Database& database, const Retention& retention, std::int64_t number) {
  if (number == 0) {
    return false;
  }
  database.run("INSERT INTO expired SELECT NULL, caller, id, ?, call FROM originals WHERE number = ?",
               to_stamp(retention.now()), number);
  database.run("DELETE FROM expired WHERE number <= last_insert_rowid() - ?", retention.max_expired);
  database.run("DELETE FROM originals WHERE number = ?", number);
  return true;
}

bool drop_one_expired(Database& database, const Retention& retention) {
  return drop(database, retention,
              database.number("SELECT number FROM originals WHERE expires <= ?", to_stamp(retention.now())));
}

/// Returns whether it stopped at `most`.
bool drop_expired(Database& database, const Retention& retention, int most) {
  while (most > 0 && drop_one_expired(database, retention)) {
    --most;
  }
  return most == 0;
}

}  // namespace

void make_room(Database& database, const Retention& retention, std::size_t cost) {
  drop_expired(database, retention, 2);
  while (database.number("SELECT cost FROM total") + cost > retention.max_bytes &&
         (drop_one_expired(database, retention) ||
          drop(database, retention, database.number("SELECT number FROM originals ORDER BY used")))) {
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
  const auto long_ago = to_stamp(retention.now() - remember_for);
  database.run("DELETE FROM expired WHERE dropped <= ?", long_ago);
  database.run("DELETE FROM catalogs WHERE written <= ?", long_ago);
  return false;
}

}  // namespace weir::store::sqlite
