// Tells what kind of text a result is, from a bounded sample. When in doubt the answer is `other`, which is
// only ever shown as exact slices: source code must never pass for a log or for prose.
#pragma once

#include <string_view>

namespace weir::results::text {

enum class Kind { other, log, prose, html, snapshot, diff };

Kind kind_of(std::string_view text);

/// Of an `other` text: whether it is many like lines of a program's output, such as metrics or paths, which
/// are searched rather than read in order.
bool is_listing(std::string_view text);

}  // namespace weir::results::text
