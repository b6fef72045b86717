// Sorting the members beside a list into those that a page shows and those that it names.
#pragma once

#include <string>
#include <vector>

#include "weir/results/records/list.hpp"

namespace weir::results::records {

/// As `Upstream::members` and `Upstream::left_out`.
struct Surroundings {
  std::string shown;
  std::vector<Member> left_out;
};

Surroundings sort_surroundings(const List& list);

}  // namespace weir::results::records
