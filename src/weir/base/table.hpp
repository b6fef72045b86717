// Laying text out for a terminal. Whatever goes in comes out printable, so it may be others' text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weir {

constexpr std::size_t terminal_columns = 80;

/// `1234567` gives `1,234,567`.
std::string with_commas(std::int64_t number);

/// `1 tool`, `1,200 tools`.
std::string counted(std::size_t count, std::string_view noun);

/// How many columns printable text takes: Chinese characters take two.
std::size_t columns_of(std::string_view text);

/// Printable, and ending in `…` if it had to be cut.
std::string fit(std::string_view text, std::size_t columns);

/// Lines that fit a terminal, broken at spaces where possible. `lead` starts the first, and the others are
/// indented as far.
std::string wrap(std::string_view text, std::string_view lead = "");

using Cells = std::vector<std::string>;

/// One line for each row. `alignment` has an `l` or an `r` for each column. The widest `l` columns are cut
/// until the table fits a terminal; numbers never are.
std::string table(std::string_view alignment, const std::vector<Cells>& rows);

}  // namespace weir
