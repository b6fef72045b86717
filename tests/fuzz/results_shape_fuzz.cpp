// Any bytes, as a result's text or as a whole message, give replies that fit and read back exactly.
#include "results_fuzzing.hpp"

using namespace weir;
using namespace weir::results;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = utf8::repair({reinterpret_cast<const char*>(data), size});
  store::MemoryStore store;
  Shaper shaper(store);
  Call call = {.caller = "fuzz", .budget = smallest_budget};

  if (const auto message = json::Document::parse(text)) {
    for (const auto method :
         {&Shaper::shape, &Shaper::shape_resource, &Shaper::shape_prompt, &Shaper::shape_error}) {
      const auto reply = (shaper.*method)(call, *message);
      require(!reply || json::Document::parse(*reply).has_value());
    }
  }

  const auto reply = shaper.shape(call, result_of_text(text));
  const json::Document first = reply ? FuzzedPage(*reply).envelope : json::Document();
  if (!first["result"]) {
    return 0;
  }
  std::string joined;
  for (call.arguments = json::Object().add("result", first["result"]).add("full", true).document();
       !call.arguments.root().empty();) {
    const FuzzedPage page(shaper.read(call));
    require(!page.body.empty());
    joined += page.body;
    call.arguments = json::Object().add("cursor", page.envelope["cursor"]).document();
  }
  require(joined == text);
  return 0;
}
