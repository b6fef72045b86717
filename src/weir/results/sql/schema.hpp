// The tables of one query, and which of their fields its names stand for.
//
// SQLite ignores the case of names and JSON does not. So where a table has both `id` and `ID`, a name with
// capitals is given to SQLite with a suffix that spells out its case.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/sql/table.hpp"
#include "weir/results/sql/tokens.hpp"

namespace weir::results::sql {

class Schema {
public:
  explicit Schema(Allowance& allowance) : allowance_(allowance) {}

  /// The source must outlive the schema.
  void add_table(std::string name, const Source& source);
  std::deque<Table>& tables() { return tables_; }

  /// Declares the columns that `query` names, and returns it with the names that SQLite will know.
  Result<Tokens> bind(Tokens query);
  /// Looks harder for a name that `bind` did not find, for the next `bind`. The error names the nearest
  /// fields.
  Result<> resolve(const std::string& name);

  /// The columns, in any table, that the query calls `name`.
  std::vector<Column*> columns_named(std::string_view name) const;
  /// All that the query names.
  const std::vector<Column*>& named_columns() const { return named_; }

private:
  std::string sql_name(std::string_view name) const;
  Result<> declare_top(Table& table);
  void declare_named(Table& table, const std::string& name);

  Allowance& allowance_;
  std::deque<Table> tables_;
  std::map<std::pair<const Table*, std::string>, Rows::FieldId> resolved_;
  std::vector<Column*> named_;
};

/// Text from SQLite, without the suffixes that spell out case.
std::string without_case_marks(std::string_view text);

}  // namespace weir::results::sql
