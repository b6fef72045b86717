// One SQLite connection, with each statement prepared once. For one thread at a time. Failures are thrown,
// and become Results at the edge of the store.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace weir::store::sqlite {

/// The file is not a sound database.
struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A statement under way. What `bytes` returns lasts until the next row.
class Rows {
public:
  explicit Rows(sqlite3_stmt* statement);

  void bind(int position, std::int64_t number);
  void bind(int position, std::string_view bytes);

  bool next();
  std::int64_t number(int column) const;
  std::string_view bytes(int column) const;

private:
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

class Database {
public:
  /// The file must exist.
  explicit Database(const std::string& path);

  /// `sql` is a literal. The arguments must outlive the rows.
  template <class... Arguments>
  Rows query(const char* sql, const Arguments&... arguments) {
    Rows rows(prepared(sql));
    [[maybe_unused]] int position = 0;
    (rows.bind(++position, arguments), ...);
    return rows;
  }

  template <class... Arguments>
  void run(const char* sql, const Arguments&... arguments) {
    for (Rows rows = query(sql, arguments...); rows.next();) {
    }
  }

  /// The first column of the first row, or 0.
  template <class... Arguments>
  std::int64_t number(const char* sql, const Arguments&... arguments) {
    Rows rows = query(sql, arguments...);
    return rows.next() ? rows.number(0) : 0;
  }

  void run_script(const char* sql);
  std::int64_t last_inserted() const;
  /// Ends the open transaction, if there is one.
  void roll_back() noexcept;
  /// Whether the path now names another file, or none.
  bool has_moved() const;

private:
  sqlite3_stmt* prepared(const char* sql);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace weir::store::sqlite
