// Visiting every value inside a JSON value, with its path spelled only when it is asked for.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results {

/// The way from the root of a walk to the value that is being visited.
class Trail {
public:
  /// Returns false to end the walk.
  using Visit = std::function<bool(json::Value, const Trail&)>;

  /// Visits `root` and all inside it, in document order.
  static void walk(json::Value root, const Visit& visit);

  /// As `read_result` takes it, if the root is at `root_path`.
  std::string path(std::string root_path = {}) const;

private:
  struct Stop {
    json::Value value;
    bool is_element;
    std::size_t index;
  };

  bool descend(json::Value value, const Visit& visit);

  std::vector<Stop> stops_;
};

/// The path of `value`, which lies inside `root`, if that is at `root_path`.
std::string path_to(json::Value value, json::Value root, std::string root_path);

/// The path `inner`, from the value at `outer`.
std::string join_paths(std::string_view outer, std::string_view inner);

}  // namespace weir::results
