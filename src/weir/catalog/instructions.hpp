// The servers' instructions as one text.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "weir/catalog/inventory.hpp"

namespace weir::catalog {

struct Instructions {
  std::string text;
  /// Some server's are cut or left out.
  bool is_shortened = false;
};

/// Within `room` tokens: first which servers are unavailable, then each one's instructions under its name,
/// cut between sentences to a fair share. `find_name` is the tool that gives them whole.
Instructions merge_instructions(std::span<const Server> servers, std::size_t room,
                                std::string_view find_name);

/// A failure's reason, short enough to repeat.
std::string brief_failure(const Server& server);

}  // namespace weir::catalog
