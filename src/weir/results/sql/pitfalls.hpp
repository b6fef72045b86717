// Valid SQL that SQLite would answer, but not as it was meant.
#pragma once

#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/sql/schema.hpp"
#include "weir/results/sql/tokens.hpp"

namespace weir::results::sql {

/// An error for what nobody can mean, such as an unquoted date; else notes on what may be meant otherwise.
/// Each says what to write.
Result<std::vector<std::string>> find_pitfalls(const Tokens& query, const Schema& schema);

}  // namespace weir::results::sql
