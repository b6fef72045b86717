// The two sides of a comparison, found among a query's tokens.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "weir/results/sql/schema.hpp"
#include "weir/results/sql/tokens.hpp"

namespace weir::results::sql {

/// Tokens from `first` to `last`, both included.
struct Span {
  std::size_t first;
  std::size_t last;
};

/// A column, perhaps with its table, if that is a whole operand.
std::optional<Span> name_starting_at(const Tokens& query, std::size_t first);

/// A column or a call, with any `->>` steps after it.
std::optional<Span> operand_ending_at(const Tokens& query, std::size_t last);

/// The argument of a call that starts at `first`.
Span argument_at(const Tokens& query, std::size_t first);

/// Whether the side of a comparison that starts at `first` and runs in the direction of `step` has one of
/// `symbols`, in brackets or not.
bool side_has(const Tokens& query, std::size_t first, int step,
              std::initializer_list<std::string_view> symbols);

/// Up to `limit` literals with `separator` between them. A number takes its sign along.
std::vector<Span> literals_from(const Tokens& query, std::size_t first, std::string_view separator,
                                std::size_t limit);

/// Null unless the operand is a column, of one type in every table that has it.
Column* column_at(const Tokens& query, std::optional<Span> operand, const Schema& schema);

/// Where the argument that is a time starts, if the token at `call` calls one of SQLite's date functions.
std::optional<std::size_t> time_argument(const Tokens& query, std::size_t call);

}  // namespace weir::results::sql
