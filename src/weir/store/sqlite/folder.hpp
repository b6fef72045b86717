// The files of a SQLite store, as the operating system sees them. Failures are thrown.
#pragma once

#include <string>

#include "weir/base/file_lock.hpp"
#include "weir/store/store.hpp"

namespace weir::store::sqlite {

/// Keeps other processes and threads from creating or replacing the database.
FileLock lock_out_others(const std::string& database);

/// False if there is a file, and also if that cannot be told.
bool is_absent(const std::string& database);

/// Makes an empty private file unless there is one. SQLite gives its other files the same permissions.
void create_if_absent(const std::string& database);

/// Renames the database, in place of any that was set aside earlier. Returns the new name.
std::string set_aside(const std::string& database);

/// Overwrites and removes what `set_aside` kept, if that was before `cutoff`.
void destroy_set_aside(const std::string& database, Time cutoff = Time::max());

}  // namespace weir::store::sqlite
