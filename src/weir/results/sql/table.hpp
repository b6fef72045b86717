// A result as a SQLite virtual table, with only the columns that one query needs.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "weir/results/sql/column.hpp"

struct sqlite3;

namespace weir::results::sql {

/// SQLite's own limit, less a few for the columns that a query names beside `*`.
constexpr std::size_t max_star_columns = 1900;

/// SQLite's mark on text that is JSON.
constexpr unsigned json_subtype = 'J';

class Table {
public:
  struct Declared {
    std::string name;
    Column* column;
    /// From `select *`.
    bool is_hidden;
  };

  /// The source and the allowance must outlive the table.
  Table(std::string name, const Source& source, Allowance& allowance);

  const std::string& name() const { return name_; }
  Rows& rows() const { return *rows_; }
  Allowance& allowance() const { return allowance_; }

  /// Does nothing if the name is taken. Returns the column that has it.
  Column& declare(const std::string& name, Rows::FieldId field, bool is_hidden);
  void undeclare_all();
  const std::vector<Declared>& declared() const { return declared_; }
  /// Ignores case, as SQLite does. Null if there is none.
  Column* column(std::string_view name) const;

  /// One more hidden column, after those declared: the row's position.
  std::string position_column() const { return "\x02" + name_; }

  /// Makes it known to a connection, which must be closed before the table is destroyed.
  void attach(sqlite3* connection);

private:
  std::string name_;
  std::unique_ptr<Rows> rows_;
  Allowance& allowance_;
  std::map<Rows::FieldId, Column> columns_;
  std::vector<Declared> declared_;
  std::unordered_map<std::string, Column*> by_lower_name_;
};

}  // namespace weir::results::sql
