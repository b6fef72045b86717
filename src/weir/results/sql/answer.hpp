// Runs a query and writes its rows as JSON. SQLite has no booleans, arrays or trailing zeros, so a value that
// comes straight from a column is traced back to its cell, and written as the result has it.
#pragma once

#include "weir/results/sql/query.hpp"
#include "weir/results/sql/sandbox.hpp"
#include "weir/results/sql/schema.hpp"

namespace weir::results::sql {

/// `as_written` is `query` prepared in `sandbox`; the answer's columns get their names from it.
Result<Answer> run(const Tokens& query, sqlite3_stmt* as_written, Sandbox& sandbox, Schema& schema,
                   const Limits& limits);

}  // namespace weir::results::sql
