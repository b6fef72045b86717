// A throwaway SQLite connection that can only read the tables attached to it, within an allowance.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "weir/base/result.hpp"
#include "weir/results/sql/functions.hpp"
#include "weir/results/sql/table.hpp"

struct sqlite3_stmt;

namespace weir::results::sql {

using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

class Sandbox {
public:
  explicit Sandbox(Allowance& allowance);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  /// The table must outlive the sandbox.
  void attach(Table& table);

  /// A statement must be destroyed before its sandbox.
  Result<Statement> prepare(const std::string& select);
  /// False after the last row.
  Result<bool> step(sqlite3_stmt* statement);

  const Misfits& misfits() const { return misfits_; }

private:
  Error error(int status) const;

  Allowance& allowance_;
  sqlite3* connection_ = nullptr;
  bool is_sealed_ = false;
  Misfits misfits_;
};

/// The refusal of any other statement.
Error only_select();

}  // namespace weir::results::sql
