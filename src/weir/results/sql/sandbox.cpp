#include "weir/results/sql/sandbox.hpp"

#include <array>

#include <sqlite3.h>

#include "weir/base/text.hpp"
#include "weir/results/sql/functions.hpp"

namespace weir::results::sql {
namespace {

int authorize(void* /*data*/, int action, const char* table, const char* name, const char* /*database*/,
              const char* /*view*/) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_FUNCTION:
      return equals_ignoring_case(name, "load_extension") || equals_ignoring_case(name, "fts3_tokenizer")
                 ? SQLITE_DENY
                 : SQLITE_OK;
    case SQLITE_UPDATE:
      // SQLite asks this, and writes nothing, when a query first uses a virtual table.
      return std::string_view(table) == "sqlite_master" ? SQLITE_OK : SQLITE_DENY;
    default:
      return SQLITE_DENY;
  }
}

bool seal(sqlite3* connection, Allowance& allowance) {
  constexpr int steps_between_checks = 100;
  constexpr int max_glob_pattern_bytes = 1000;
  sqlite3_progress_handler(
      connection, steps_between_checks,
      [](void* data) { return static_cast<Allowance*>(data)->has_time() ? 0 : 1; }, &allowance);
  sqlite3_limit(connection, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_limit(connection, SQLITE_LIMIT_LIKE_PATTERN_LENGTH, max_glob_pattern_bytes);
  std::array<const char*, 3> kept_modules = {"json_each", "json_tree", nullptr};
  return sqlite3_exec(connection, "PRAGMA temp_store = MEMORY", nullptr, nullptr, nullptr) == SQLITE_OK &&
         sqlite3_drop_modules(connection, kept_modules.data()) == SQLITE_OK &&
         sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr) == SQLITE_OK &&
         // Otherwise a mistyped "column" is a string.
         sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DML, 0, nullptr) == SQLITE_OK &&
         sqlite3_set_authorizer(connection, authorize, nullptr) == SQLITE_OK;
}

}  // namespace

Sandbox::Sandbox(Allowance& allowance) : allowance_(allowance) {
  is_sealed_ = Allowance::can_meter() &&
               sqlite3_open_v2(":memory:", &connection_, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                               nullptr) == SQLITE_OK &&
               seal(connection_, allowance);
  if (is_sealed_) {
    add_functions(connection_, misfits_);
  }
}

Sandbox::~Sandbox() {
  sqlite3_close(connection_);
}

void Sandbox::attach(Table& table) {
  if (is_sealed_) {
    table.attach(connection_);
  }
}

Result<Statement> Sandbox::prepare(const std::string& select) {
  if (!is_sealed_) {
    return fail("SQL is not available: SQLite could not be set up with its limits");
  }
  const Allowance::Meter meter(allowance_);
  sqlite3_stmt* prepared = nullptr;
  const char* rest = nullptr;
  const int status = sqlite3_prepare_v2(connection_, select.c_str(), -1, &prepared, &rest);
  Statement statement(prepared, sqlite3_finalize);
  if (status != SQLITE_OK) {
    return fail(error(status));
  }
  if (!statement || rest != select.c_str() + select.size() || sqlite3_stmt_readonly(prepared) == 0) {
    return fail(only_select());
  }
  if (sqlite3_bind_parameter_count(prepared) > 0) {
    return fail(
        "a query takes no parameters; write values into it, and names such as \"@id\" in double quotes");
  }
  return statement;
}

Result<bool> Sandbox::step(sqlite3_stmt* statement) {
  const Allowance::Meter meter(allowance_);
  const int status = sqlite3_step(statement);
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    return fail(error(status));
  }
  return status == SQLITE_ROW;
}

Error Sandbox::error(int status) const {
  switch (status) {
    case SQLITE_INTERRUPT:
      return allowance_.out_of_time();
    case SQLITE_NOMEM:
    case SQLITE_TOOBIG:
      return allowance_.out_of_memory();
    case SQLITE_AUTH:
      return only_select();
    default:
      return {sqlite3_errmsg(connection_)};
  }
}

Error only_select() {
  return {"only one read-only SELECT is allowed, such as: select count(*) from t"};
}

}  // namespace weir::results::sql
