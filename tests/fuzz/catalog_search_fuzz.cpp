// Any text can name a tool, describe it and be a query; a tool's name always finds it.
#include <array>
#include <cstdint>
#include <cstdlib>

#include "weir/base/utf8.hpp"
#include "weir/catalog/search/select.hpp"
#include "weir/json/build.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  const std::string text = utf8::repair(bytes);
  const std::string name = 't' + std::string(utf8::prefix(text, 100)) + 't';
  const auto described = json::Object().set("description", text).document();
  const search::Index index(
      std::array{search::Entry{"other", "", described.root()}, search::Entry{name, text, {}}});
  const std::array rules{search::KeywordRule{{text}, {"other"}}};
  if (index.search(name, 1).at(0).tool != 1 || search::select_tools(index, bytes, rules).tools.empty()) {
    std::abort();
  }
  return 0;
}
