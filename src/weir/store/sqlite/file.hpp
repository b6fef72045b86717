// A database file: made at first use, checked for its version, and replaced when it is damaged
// or has been removed. Safe from many threads, which take turns.
#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "weir/base/result.hpp"
#include "weir/store/janitor.hpp"
#include "weir/store/sqlite/database.hpp"

namespace weir::store::sqlite {

struct Format {
  const char* file_name;
  /// For messages: what the file is, and what to do but upgrade if a newer weir wrote it.
  const char* title;
  const char* alternative;
  std::int64_t version;
  /// Run on a new file. It sets `user_version`.
  const char* schema;
  /// Run on each connection.
  const char* settings;
};

class File {
public:
  /// It runs a second time if the first finds the file damaged.
  using Work = std::function<void(Database&)>;

  /// `housekeeping` runs from time to time once the file has been used.
  File(const Format& format, const std::string& folder, Janitor::Chore housekeeping = {});

  /// Each is one transaction.
  Result<> read(const Work& work);
  Result<> write(const Work& work);

  /// Moves the log into the file and empties it. Until then, both may still hold what was deleted.
  Result<> empty_log();

  /// Overwrites and removes the files. Unlike deleting rows, that works on a full disk.
  Result<> destroy();

  const std::string& path() const { return path_; }

private:
  Result<> transact(const char* begin, const Work& work);
  Result<> use(const Work& work);
  tl::unexpected<Error> failure(const std::exception& error);
  void refuse_newer();
  void connect();
  void replace_damaged(const Damaged& damage);

  Format format_;
  std::string folder_;
  std::string path_;
  Janitor::Chore housekeeping_;
  std::mutex mutex_;
  std::optional<Database> database_;
  bool ready_ = false;
  /// Last, so that it stops before the rest is destroyed.
  std::optional<Janitor> janitor_;
};

}  // namespace weir::store::sqlite
