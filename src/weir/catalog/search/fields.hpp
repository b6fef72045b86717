// The text of a tool, sorted by how much each part says about what the tool does.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "weir/catalog/search/index.hpp"

namespace weir::search {

struct Field {
  enum : std::size_t { name, server, summary, details, parameters, count };
};

/// Each is cut at 16 KB.
using Fields = std::array<std::string, Field::count>;

Fields fields_of(const Entry& entry);

}  // namespace weir::search
