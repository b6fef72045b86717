// Sorting the members beside a list into those that a page shows and those that it names.
#pragma once

#include <string>
#include <vector>

#include "weir/results/records/list.hpp"

namespace weir::results::records {

/// As `Upstream::members` and `Upstream::left_out`.
struct Neighbours {
  std::string shown;
  std::vector<Member> left_out;
};

Neighbours sort_neighbours(const List& list);

}  // namespace weir::results::records
