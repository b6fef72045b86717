// Values that peers write in more than one way.
#pragma once

#include <cstdint>
#include <optional>

#include "weir/json/value.hpp"

namespace weir::json {

/// An integer, or a string that holds one.
inline std::optional<std::int64_t> loose_integer(Value value) {
  return value.is_string() ? Document::parse(value.string()).value_or(Document()).root().integer()
                           : value.integer();
}

}  // namespace weir::json
