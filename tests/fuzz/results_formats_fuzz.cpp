// Any text is either data that is an array or an object, or stays text.
#include <cstdint>
#include <cstdlib>

#include "weir/results/formats/data.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  namespace formats = weir::results::formats;
  const auto text = std::make_shared<const std::string>(bytes, bytes + size);
  const std::vector blocks = {text, text};
  for (const auto& data : {formats::read_data(text), formats::read_blocks(blocks)}) {
    if (data && !data->document.root().is_array() && !data->document.root().is_object()) {
      std::abort();
    }
  }
  return 0;
}
