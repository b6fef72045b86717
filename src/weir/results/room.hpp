// How much text a reply can still take, in each of the three units that hosts count.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "weir/results/call.hpp"

namespace weir::results {

struct Room {
  std::size_t tokens = unlimited;
  /// Of the text as the inside of a JSON string.
  std::size_t bytes = unlimited;
  std::size_t line_breaks = unlimited;

  /// For a whole serialised reply. A budget below `smallest_budget` is raised to it.
  static Room of(const Budget& budget, bool is_error);

  /// The work of these three follows the room, not the text.
  bool holds(std::string_view text) const;
  /// Nearly the longest that fits. Each cuts between characters.
  std::string_view prefix(std::string_view text) const;
  std::string_view suffix(std::string_view text) const;

  /// What is left, which is never less than nothing.
  Room after(std::string_view text) const;
  Room less(const Room& used) const;
  /// Rounded up.
  Room share(std::size_t numerator, std::size_t denominator) const;
  Room at_most(std::size_t most_tokens) const;
  bool covers(const Room& used) const;

  /// The largest n up to `most` whose rendering fits, given that renderings grow with n; 0 if none does.
  std::size_t most_that_fit(std::size_t most, const std::function<std::string(std::size_t)>& render) const;
};

/// The room that `text` takes.
Room room_for(std::string_view text);

}  // namespace weir::results
