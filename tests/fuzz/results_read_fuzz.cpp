// Any cursor, any arguments of read_result and any write get a reply that fits. The first byte picks the
// argument that the rest is given as.
#include <array>

#include "results_fuzzing.hpp"

using namespace weir;
using namespace weir::results;

namespace {

std::string records() {
  json::Array list;
  for (int id = 0; id < 40; ++id) {
    list.add(json::Object()
                 .add("id", id)
                 .add("user", json::Object().add("name", "茶"))
                 .add("body", fmt::format("{}\n{:-<300}", id, "note")));
  }
  return json::Object().add("total", 99).add("items", list).text();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static store::MemoryStore store;
  static Shaper shaper(store);
  static const std::string id = shaper.keep({}, result_of_text(records())).value();
  if (size == 0) {
    return 0;
  }
  constexpr std::array<std::string_view, 8> names = {"cursor", "fields", "path", "grep",
                                                     "lines",  "since",  "body", ""};
  const std::string_view name = names.at(data[0] % names.size());
  const std::string text = utf8::repair({reinterpret_cast<const char*>(data + 1), size - 1});

  json::Object arguments(name.empty() ? json::Document::parse(text).value_or(json::Document()).root()
                                      : json::Value());
  arguments.set("result", id).erase("sql");  // SQL has a target of its own, and may take seconds.
  if (!name.empty()) {
    arguments.set(name, name == "cursor" ? id + text : text);
  }
  Call call = {.arguments = arguments.document(), .budget = smallest_budget};
  if (const auto refusal = shaper.refuse_clipped(call)) {
    require(FuzzedPage(*refusal).is_error);
  }
  if (const FuzzedPage page(shaper.read(call)); page.envelope["cursor"]) {
    call.arguments = json::Object().add("cursor", page.envelope["cursor"]).document();
    require(!FuzzedPage(shaper.read(call)).is_error);
  }
  return 0;
}
