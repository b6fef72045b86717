#include <cstdint>
#include <cstdlib>

#include "weir/base/text.hpp"
#include "weir/config/config.hpp"
#include "weir/config/file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  // These would have it read other files.
  for (const std::string_view reference : {"file:", "import", "envFile"}) {
    if (weir::contains(text, reference)) {
      return -1;
    }
  }
  if (weir::config::blank_comments(text).size() != size) {
    std::abort();
  }
  for (const char* path : {"weir.toml", "settings.json"}) {
    weir::config::Config config;
    std::ignore = weir::config::File::parse(path, text)
                      .and_then([&](const auto& file) { return weir::config::load(file, config); })
                      .and_then([&] { return weir::config::validate(config); });
  }
  return 0;
}
