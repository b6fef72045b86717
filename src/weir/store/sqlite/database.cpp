#include "weir/store/sqlite/database.hpp"

#include <system_error>

#include <sqlite3.h>

#include "weir/store/sqlite/patience.hpp"

namespace weir::store::sqlite {
namespace {

void check(sqlite3* connection, int status) {
  if (status == SQLITE_OK) {
    return;
  }
  std::string message = sqlite3_errmsg(connection);
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB) {
    throw Damaged(message);
  }
  const int cause = sqlite3_system_errno(connection);
  if ((status == SQLITE_IOERR || status == SQLITE_CANTOPEN) && cause != 0) {
    message += ": " + std::generic_category().message(cause);
  }
  throw std::runtime_error(message);
}

}  // namespace

Rows::Rows(sqlite3_stmt* statement) : statement_(statement, sqlite3_reset) {}

void Rows::bind(int position, std::int64_t number) {
  check(sqlite3_db_handle(statement_.get()), sqlite3_bind_int64(statement_.get(), position, number));
}

void Rows::bind(int position, std::string_view bytes) {
  // A null pointer would bind NULL.
  const char* data = bytes.empty() ? "" : bytes.data();
  check(sqlite3_db_handle(statement_.get()),
        sqlite3_bind_blob64(statement_.get(), position, data, bytes.size(), SQLITE_STATIC));
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    check(sqlite3_db_handle(statement_.get()), status);
  }
  return status == SQLITE_ROW;
}

std::int64_t Rows::number(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Rows::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Database(const std::string& path) : connection_(nullptr, sqlite3_close) {
  sqlite3* connection = nullptr;
  const int status =
      sqlite3_open_v2(path.c_str(), &connection, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  check(connection, status);
  sqlite3_busy_handler(connection, [](void*, int tries) { return wait_for_lock(tries) ? 1 : 0; }, nullptr);
}

void Database::run_script(const char* sql) {
  check(connection_.get(), sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::last_inserted() const {
  return sqlite3_last_insert_rowid(connection_.get());
}

void Database::roll_back() noexcept {
  if (sqlite3_get_autocommit(connection_.get()) == 0) {
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

bool Database::has_moved() const {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

sqlite3_stmt* Database::prepared(const char* sql) {
  auto& statement = statements_.try_emplace(sql, nullptr, sqlite3_finalize).first->second;
  if (!statement) {
    sqlite3_stmt* made = nullptr;
    check(connection_.get(),
          sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr));
    statement.reset(made);
  }
  return statement.get();
}

}  // namespace weir::store::sqlite
