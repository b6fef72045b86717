// Reducing a nested thing to the one value that stands for it: `user.login`, `labels.nodes[].name`.
#pragma once

#include <vector>

#include "weir/results/records/shape.hpp"

namespace weir::results::records {

struct Label {
  /// `root_node` if nothing will do.
  NodeId node = root_node;
  /// As `label_weight`.
  double weight = 0;

  bool is_name() const { return weight >= 80; }
};

Label label_of(const Shape& shape, NodeId id, const std::vector<bool>& dropped);

/// For an object such as `{"type":"date","date":…}`, the member that its type names; else `root_node`.
NodeId tagged_member(const Shape& shape, NodeId id);

}  // namespace weir::results::records
