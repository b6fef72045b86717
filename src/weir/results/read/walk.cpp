#include "weir/results/read/walk.hpp"

#include "weir/base/result.hpp"
#include "weir/results/records/field.hpp"

namespace weir::results {

namespace {

std::string step_to(json::Value value, bool is_element, std::size_t index, std::string path) {
  return is_element ? fmt::format("{}[{}]", path, index) : records::member_path(std::move(path), value.key());
}

}  // namespace

void Trail::walk(json::Value root, const Visit& visit) {
  Trail().descend(root, visit);
}

std::string Trail::path(std::string root_path) const {
  for (const Stop& stop : stops_) {
    root_path = step_to(stop.value, stop.is_element, stop.index, std::move(root_path));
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

std::string path_to(json::Value value, json::Value root, std::string root_path) {
  while (root.raw().data() != value.raw().data()) {
    std::size_t index = 0;
    auto inner = root.begin();
    for (; &(*inner).raw().back() < value.raw().data(); ++inner) {
      ++index;
    }
    root_path = step_to(*inner, root.is_array(), index, std::move(root_path));
    root = *inner;
  }
  return root_path;
}

std::string join_paths(std::string_view outer, std::string_view inner) {
  return fmt::format("{}{}{}", outer, outer.empty() || inner.empty() || inner.starts_with('[') ? "" : ".",
                     inner);
}

}  // namespace weir::results
