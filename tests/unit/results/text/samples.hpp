// Texts for the tests of this folder.
#pragma once

#include <string>
#include <string_view>

#include <fmt/core.h>

namespace weir::results::text {

/// `pattern` `count` times, with `{0}` counting from `first`.
inline std::string repeated(std::string_view pattern, int count, int first = 1) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(pattern), first + i);
  }
  return text;
}

/// A shop with 500 products. Its refs count from `first_ref`.
inline std::string shop_snapshot(int in_cart, int first_ref = 1) {
  std::string text = fmt::format("- main [ref=e{}]:\n  - heading \"Shop\" [level=1]\n  - text: {} in cart\n",
                                 first_ref, in_cart);
  for (int i = 1; i <= 500; ++i) {
    text +=
        fmt::format("  - button [ref=e{}] [cursor=pointer]:\n    - img\n    - img\n    - text: Buy vase {}\n",
                    first_ref + i, i);
  }
  return text;
}

}  // namespace weir::results::text
