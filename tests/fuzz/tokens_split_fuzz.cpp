// The splitters agree, the shortcuts change no count, and a prefix fits.
#include <cstdlib>

#include "../unit/tokens/reference.hpp"
#include "weir/tokens/counter.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir::tokens;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::size_t tokens = count(text);
  const bool sound = reference::splitters_agree(text) && tokens == reference::count(text) &&
                     fits(text, tokens) && (tokens == 0 || !fits(text, tokens - 1)) &&
                     count(prefix(text, tokens / 2)) <= tokens / 2;
  if (!sound) {
    std::abort();
  }
  return 0;
}
