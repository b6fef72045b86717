// Text such as `1.10.2`, whose parts are numbers that count one by one.
#pragma once

#include <string_view>

namespace weir::results::sql {

/// Whether it starts with three such parts, or with `v` and two, and so can be no decimal.
bool is_version(std::string_view text);

/// A total order: runs of digits by value, and `2.0-rc1` before `2.0`. Only equal texts are equal.
int compare_by_version(std::string_view a, std::string_view b);

}  // namespace weir::results::sql
