// Result ids, and cursors: `rk3x9q2m.t2b` is a result, a view of it, and a position in that view. A cursor
// holds no state of one process, so any weir on the same store can follow it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace weir::results {

/// It starts with a letter and holds a digit, so that SQL can name it as a table, and no word is one.
std::string new_result_id();
bool is_result_id(std::string_view text);

struct Position {
  /// A byte of a text, or a line of a table.
  std::size_t index = 0;
  /// A byte of that line, when it is longer than a page.
  std::size_t within = 0;

  bool operator==(const Position&) const = default;
};

/// The view that a result's first page began.
constexpr std::string_view first_view = "t";
constexpr std::string_view full_view = "f";
/// Any other view is named by a digest of what defines it, and its query is kept in a note of that name.
std::string view_name(std::string_view definition);

struct Cursor {
  std::string result;
  std::string view;
  Position position;

  static std::optional<Cursor> parse(std::string_view text);
  std::string text() const;
};

}  // namespace weir::results
