// Whether a tool returns a list, and the arguments, at any depth, with which a caller can ask it for less.
#pragma once

#include <vector>

#include "weir/catalog/tool.hpp"
#include "weir/lint/review.hpp"
#include "weir/results/records/parameters.hpp"

namespace weir::lint {

struct Controls {
  explicit Controls(const catalog::Tool& tool);

  /// Those that are sure to be a page's size.
  std::vector<results::records::Parameter> limits;
  /// Any number that may bound the result, such as `max_files`.
  bool has_bound = false;
  /// A cursor, an offset or a page number.
  bool has_position = false;
  bool has_field_choice = false;
};

/// Whether it seems to return a list. The first verb of its name decides, so `get_search_job` is none.
bool is_list(const catalog::Tool& tool);

/// Reports records of so many fields, unless they are few or the caller can choose among them.
void check_width(Review& review, const catalog::Tool& tool, std::size_t fields);

}  // namespace weir::lint
