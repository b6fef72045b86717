#pragma once

#include <functional>
#include <string>

#include "weir/json/value.hpp"

namespace weir::lint {

using SchemaVisitor = std::function<void(json::Value schema, const std::string& path)>;

/// Visits `schema` and everything inside it that should be a schema, whatever it is. A path goes on from
/// `path` with dots, as in `inputSchema.properties.tags.items`.
void for_each_schema(json::Value schema, const std::string& path, const SchemaVisitor& visit);

}  // namespace weir::lint
