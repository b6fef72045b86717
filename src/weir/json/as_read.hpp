#pragma once

#include <string>

#include "weir/json/value.hpp"

namespace weir::json {

/// Compact JSON as a host writes it out again: a model never sees a server's `\u00e9` or `\/`.
std::string as_read(Value value);

}  // namespace weir::json
