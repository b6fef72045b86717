#include "weir/store/sqlite/file.hpp"

#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/store/sqlite/folder.hpp"

namespace weir::store::sqlite {
namespace {

struct NewerFormat : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Zero for a new file.
std::int64_t checked_version(Database& database, const Format& format) {
  const std::int64_t version = database.number("PRAGMA user_version");
  if (version > format.version) {
    throw NewerFormat(
        fmt::format("a newer weir wrote it in format {}, and this one knows format {}; upgrade weir, or {}",
                    version, format.version, format.alternative));
  }
  return version;
}

}  // namespace

File::File(const Format& format, const std::string& folder, Janitor::Chore housekeeping)
    : format_(format),
      folder_(folder),
      path_(folder + '/' + format.file_name),
      housekeeping_(std::move(housekeeping)) {}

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
    checked_version(*database_, format_);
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
    checked_version(database, format_);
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
  return fail("cannot use {} {}: {}", format_.title, path_, error.what());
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
  const bool is_new = checked_version(*database_, format_) == 0;
  database_->run_script(format_.settings);
  if (is_new) {
    database_->run_script(format_.schema);
  }
  ready_ = true;
  if (housekeeping_ && !janitor_) {
    janitor_.emplace(housekeeping_);
  }
}

void File::replace_damaged(const Damaged& damage) {
  ready_ = false;
  const FileLock lock = lock_out_others(path_);
  // If it has moved, another process found the damage first.
  if (database_ && !database_->has_moved()) {
    log("{} was damaged ({}); it is now {}, and a new one takes its place", format_.title, damage.what(),
        set_aside(path_));
  }
}

}  // namespace weir::store::sqlite
