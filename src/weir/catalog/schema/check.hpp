// Arguments against a tool's original schema. Only `required`, `type`, `enum` and `const` are checked, and
// whatever is in doubt passes: the server has the last word.
#pragma once

#include <string>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::catalog {

/// The first few faults, each as a clause that names the argument. The work is bounded.
std::vector<std::string> find_faults(json::Value schema, json::Value arguments);

/// Parses each object or array that arrived as a string where the schema allows no such string.
json::Document parse_stringified(json::Value schema, const json::Document& arguments);

}  // namespace weir::catalog
