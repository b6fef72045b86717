// In SQLite any text is greater than any number, '1,234' sums as 1, and a literal beyond 64 bits is rounded,
// all without a word. This amends the places where a query meets those traps, so that it means what it says.
#pragma once

#include <string>
#include <vector>

#include "weir/results/sql/schema.hpp"
#include "weir/results/sql/tokens.hpp"

namespace weir::results::sql {

/// Adds to `notes` what it cannot put right.
Tokens amend_comparisons(const Tokens& query, const Schema& schema, std::vector<std::string>& notes);

}  // namespace weir::results::sql
