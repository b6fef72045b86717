// Choosing among the candidates: the best of each role first, then more while a row stays cheap.
#pragma once

#include <cstddef>
#include <vector>

#include "weir/results/records/candidates.hpp"

namespace weir::results::records {

struct Pick {
  NodeId node = root_node;
  /// As `append_clipped` takes it.
  std::size_t width = 0;
};

struct Selection {
  /// In the order in which they stand.
  std::vector<Pick> columns;
  /// Fields with one value in every record.
  std::vector<NodeId> same;
};

Selection select(std::vector<Candidate> candidates, const Shape& shape);

}  // namespace weir::results::records
