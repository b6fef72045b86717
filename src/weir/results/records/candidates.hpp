// The fields that could be columns: the record's own values, and one label for each thing nested in it.
#pragma once

#include <string_view>
#include <vector>

#include "weir/results/records/form.hpp"
#include "weir/results/records/roles.hpp"
#include "weir/results/records/shape.hpp"

namespace weir::results::records {

struct Candidate {
  NodeId node = root_node;
  /// The member whose name says what the value is: `user` for `user.login`.
  NodeId named_by = root_node;
  Role role = Role::other;
  Form form = Form::word;
  /// As `Meaning::weight`, less for what lies deep in the record.
  double score = 0;
  /// Whether it describes the record itself, rather than a thing in it.
  bool is_own = false;
  /// Whether another call takes it as an argument.
  bool is_taken = false;
};

/// `list_path` says what the records are: `Instances` have an `InstanceId`. `dropped` has an entry for each
/// node.
std::vector<Candidate> find_candidates(const Shape& shape, std::string_view list_path,
                                       const std::vector<bool>& dropped);

}  // namespace weir::results::records
