// One part of a JSON value, by a path that a model wrote: `files`, `[3].body`, `items[].tags[]`, `items[-1]`,
// `items[10:20].id`, `items[id=7]`. Paths are spelled as fields are (field.hpp).
#pragma once

#include <string_view>

#include "weir/base/result.hpp"
#include "weir/json/value.hpp"

namespace weir::results::records {

/// One value shares the text of `document`; those gathered by `[]` or a slice make a new, flat array. An
/// empty path is the whole. A path that starts with `[3]` on an object counts the records of its list. The
/// error names the nearest keys.
Result<json::Document> read_path(const json::Document& document, std::string_view path);

}  // namespace weir::results::records
