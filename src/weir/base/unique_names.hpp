// Hands out names that differ from each other: `id`, `id_2`, `id_3`.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>

namespace weir {

class UniqueNames {
public:
  std::string take(const std::string& wanted) {
    std::size_t& uses = uses_[wanted];
    std::string name = wanted;
    while (++uses > 1) {
      name = wanted + '_' + std::to_string(uses);
      if (uses_.try_emplace(name, 1).second) {
        break;
      }
    }
    return name;
  }

private:
  std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace weir
