// The tables of a SQLite store.
#pragma once

#include "weir/store/sqlite/file.hpp"

namespace weir::store::sqlite {

// Times are microseconds since 1970. A large original is cut into parts, since SQLite copies a value whole.
// A part's number is its original's, shifted left by 16 bits, plus its position.
// Each original has its own expiry, since the processes that share a file may keep theirs for different
// times.
inline constexpr const char* store_schema = R"(
  PRAGMA auto_vacuum = INCREMENTAL;
  PRAGMA journal_mode = WAL;
  BEGIN IMMEDIATE;
  CREATE TABLE originals (
    number INTEGER PRIMARY KEY, caller BLOB NOT NULL, id BLOB NOT NULL, used INTEGER NOT NULL,
    expires INTEGER NOT NULL, size INTEGER NOT NULL, cost INTEGER NOT NULL, call BLOB NOT NULL, header BLOB NOT NULL,
    UNIQUE (caller, id));
  CREATE INDEX originals_by_use ON originals (used);
  CREATE INDEX originals_by_expiry ON originals (expires);
  CREATE INDEX originals_by_caller ON originals (caller, used);
  CREATE TABLE parts (number INTEGER PRIMARY KEY, bytes BLOB NOT NULL);
  CREATE TABLE notes (original INTEGER NOT NULL, name BLOB NOT NULL, value BLOB NOT NULL, UNIQUE (original, name));
  CREATE TABLE expired (
    number INTEGER PRIMARY KEY, caller BLOB NOT NULL, id BLOB NOT NULL, dropped INTEGER NOT NULL,
    call BLOB NOT NULL, UNIQUE (caller, id) ON CONFLICT REPLACE);
  CREATE TABLE catalogs (
    caller BLOB NOT NULL, id BLOB NOT NULL, written INTEGER NOT NULL, value BLOB NOT NULL, UNIQUE (caller, id));
  CREATE TABLE total (cost INTEGER NOT NULL);
  INSERT INTO total VALUES (0);

  CREATE TRIGGER added AFTER INSERT ON originals BEGIN
    UPDATE total SET cost = cost + new.cost;
  END;
  CREATE TRIGGER grown AFTER UPDATE OF cost ON originals BEGIN
    UPDATE total SET cost = cost + new.cost - old.cost;
  END;
  CREATE TRIGGER deleted AFTER DELETE ON originals BEGIN
    UPDATE total SET cost = cost - old.cost;
    DELETE FROM parts WHERE number BETWEEN old.number << 16 AND (old.number << 16) + 65535;
    DELETE FROM notes WHERE original = old.number;
  END;
  PRAGMA user_version = 1;
  COMMIT;
)";

// With this level of syncing, a commit survives the end of the process, and a power cut can lose only the
// last ones.
inline constexpr const char* store_settings = R"(
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -1024;
  PRAGMA journal_size_limit = 8388608;
)";

inline constexpr Format store_format = {.file_name = "weir-store.db",
                                        .title = "the store",
                                        .alternative = "choose another store",
                                        .version = 1,
                                        .schema = store_schema,
                                        .settings = store_settings};

}  // namespace weir::store::sqlite
