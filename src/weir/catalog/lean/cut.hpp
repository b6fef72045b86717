#pragma once

namespace weir::catalog {

/// How much of a definition is kept.
enum class Cut {
  /// Every constraint and warning, and all that tells a tool from its siblings.
  lean,
  /// What a first call needs: hard rules, forms of values, and warnings of harm. `merged` mode lists this.
  terse
};

}  // namespace weir::catalog
