#include "weir/store/sqlite/file.hpp"

#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/store/sqlite/folder.hpp"

namespace weir::store::sqlite {
namespace {

constexpr std::int64_t format_version = 1;

// Times are microseconds since 1970. A large original is cut into parts, since SQLite copies a value whole.
// A part's number is its original's, shifted left by 16 bits, plus its position.
// Each original has its own expiry, since the processes that share a file may keep theirs for different
// times.
constexpr const char* schema = R"(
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
constexpr const char* settings = R"(
  PRAGMA synchronous = NORMAL;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA cache_size = -1024;
  PRAGMA journal_size_limit = 8388608;
)";

struct NewerFormat : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Zero for a new file.
std::int64_t checked_version(Database& database) {
  const std::int64_t version = database.number("PRAGMA user_version");
  if (version > format_version) {
    throw NewerFormat(
        fmt::format("a newer weir wrote it in format {}, and this one knows format {}; upgrade weir, or "
                    "choose another store",
                    version, format_version));
  }
  return version;
}

}  // namespace

File::File(const std::string& folder, Janitor::Chore housekeeping)
    : folder_(folder), path_(folder + "/weir-store.db"), housekeeping_(std::move(housekeeping)) {}

Result<> File::read(const Work& work) {
  return transact("BEGIN", work);
}

Result<> File::write(const Work& work) {
  return transact("BEGIN IMMEDIATE", work);
}

Result<> File::empty_log() {
  return use([](Database& database) {
    // SQLite does not wait by itself when another process is at the same job.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (database.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
      if (std::chrono::steady_clock::now() > deadline) {
        throw std::runtime_error("another process keeps it busy, so what was deleted is not overwritten yet");
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  });
}

Result<> File::destroy() {
  const std::lock_guard turn(mutex_);
  try {
    if (!is_absent(path_)) {
      refuse_newer();
      const FileLock lock = lock_out_others(path_);
      set_aside(path_);
    }
    destroy_set_aside(path_);
    return {};
  } catch (const std::exception& error) {
    return failure(error);
  }
}

void File::refuse_newer() {
  try {
    connect();
    checked_version(*database_);
  } catch (const NewerFormat&) {
    throw;
  } catch (const std::runtime_error&) {
    // A file that cannot be read is still the user's to clear.
    return;
  }
}

Result<> File::transact(const char* begin, const Work& work) {
  return use([&](Database& database) {
    database.run(begin);
    // A newer weir may have converted the file since it was opened.
    checked_version(database);
    work(database);
    database.run("COMMIT");
  });
}

Result<> File::use(const Work& work) {
  const std::lock_guard lock(mutex_);
  try {
    try {
      connect();
      work(*database_);
    } catch (const Damaged& damage) {
      replace_damaged(damage);
      connect();
      work(*database_);
    }
    return {};
  } catch (const std::exception& error) {
    return failure(error);
  }
}

tl::unexpected<Error> File::failure(const std::exception& error) {
  if (database_) {
    database_->roll_back();
  }
  return fail("cannot use the store {}: {}", path_, error.what());
}

void File::connect() {
  if (ready_ && !database_->has_moved()) {
    return;
  }
  ready_ = false;
  database_.reset();
  if (const auto made = make_private_folder(folder_); !made) {
    throw std::runtime_error(made.error().message);
  }
  const FileLock lock = lock_out_others(path_);
  create_if_absent(path_);
  database_.emplace(path_);
  const bool is_new = checked_version(*database_) == 0;
  database_->run_script(settings);
  if (is_new) {
    database_->run_script(schema);
  }
  ready_ = true;
  if (!janitor_) {
    janitor_.emplace(housekeeping_);
  }
}

void File::replace_damaged(const Damaged& damage) {
  ready_ = false;
  const FileLock lock = lock_out_others(path_);
  // If it has moved, another process found the damage first.
  if (database_ && !database_->has_moved()) {
    log("the store was damaged ({}); it is now {}, and a new one takes its place", damage.what(),
        set_aside(path_));
  }
}

}  // namespace weir::store::sqlite
