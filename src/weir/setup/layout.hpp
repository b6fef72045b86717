// Where things lie in the text of a configuration file. JSON with comments and TOML are alike enough for one
// scanner. It only finds edges, and expects text that a real parser has accepted.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace weir::setup {

using Path = std::vector<std::string>;

/// A member or an element between brackets, or one of TOML's statements. Offsets rise in this order.
struct Item {
  /// Its keys; none for an element. A statement's include those of its table.
  Path keys;
  /// Where the space and comments before it start.
  std::size_t lead = 0;
  std::size_t begin = 0;
  std::size_t last_key = 0;
  std::size_t value = 0;
  std::size_t end = 0;
  /// After its comma; `end` if it has none.
  std::size_t after_comma = 0;
  /// After any comment that ends its line.
  std::size_t tail = 0;
  bool is_table_header = false;
};

/// Skips white space, comments and a byte-order mark.
std::size_t skip_space(std::string_view text, std::size_t at);

/// What is inside the bracket at `open`.
std::vector<Item> items_in(std::string_view text, std::size_t open);

/// TOML's table headers and assignments.
std::vector<Item> statements_in(std::string_view text);

}  // namespace weir::setup
