// A shorter spelling of an input schema, in the forms that every host accepts: one flat object at the root,
// and `$ref` only for what is large and shared, or recursive.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"

namespace weir::catalog {

/// Gives the description to write, or nothing, for a schema that has one. `name` is that of the nearest
/// property.
using Describe = std::function<std::string(std::string_view name, json::Value schema)>;

/// A `tight` schema has only the bounds that an ordinary value might cross.
enum class Bounds { all, tight };

/// `schema` comes from `tidy_schema`, or from this function.
std::string compact_schema(json::Value schema, const Describe& describe, Bounds bounds = Bounds::all);

}  // namespace weir::catalog
