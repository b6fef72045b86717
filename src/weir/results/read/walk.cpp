#include "weir/results/read/walk.hpp"

#include "weir/base/result.hpp"
#include "weir/results/records/field.hpp"

namespace weir::results {

void Trail::walk(json::Value root, const Visit& visit) {
  Trail().descend(root, visit);
}

std::string Trail::path(std::string root_path) const {
  for (const Stop& stop : stops_) {
    root_path = stop.is_element ? fmt::format("{}[{}]", root_path, stop.index)
                                : records::member_path(std::move(root_path), stop.value.key());
  }
  return root_path;
}

bool Trail::descend(json::Value value, const Visit& visit) {
  if (!visit(value, *this)) {
    return false;
  }
  std::size_t index = 0;
  for (const json::Value inner : value) {
    stops_.push_back({.value = inner, .is_element = value.is_array(), .index = index++});
    if (!descend(inner, visit)) {
      return false;
    }
    stops_.pop_back();
  }
  return true;
}

std::string join_paths(std::string_view outer, std::string_view inner) {
  return fmt::format("{}{}{}", outer, outer.empty() || inner.empty() || inner.starts_with('[') ? "" : ".",
                     inner);
}

}  // namespace weir::results
