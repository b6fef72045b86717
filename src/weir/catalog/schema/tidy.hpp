// An input schema without its dead weight, and without the faults for which a host would refuse the whole
// list.
#pragma once

#include <string>

#include "weir/json/value.hpp"

namespace weir::catalog {

/// Always an object schema. It allows whatever `schema` allows, and keeps every description and constraint.
std::string tidy_schema(json::Value schema);

}  // namespace weir::catalog
