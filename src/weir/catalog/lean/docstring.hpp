// Python servers explain their parameters in the tool's docstring, in the style of Google, NumPy or Sphinx.
#pragma once

#include "weir/catalog/tool.hpp"

namespace weir::catalog {

/// With each such explanation moved to its parameter, unless that has a description already.
Tool with_docstring_in_schema(Tool tool);

}  // namespace weir::catalog
