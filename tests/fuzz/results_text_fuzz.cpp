// Any text, taken for any kind: views fit and stay UTF-8, and slices are parts of the text.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "weir/base/utf8.hpp"
#include "weir/results/text/first_view.hpp"
#include "weir/results/text/grep.hpp"
#include "weir/results/text/lines.hpp"
#include "weir/results/text/since.hpp"

namespace {

void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

void require_utf8(const std::string& text) {
  require(weir::utf8::repair(text) == text);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace weir::results::text;
  const std::string text = weir::utf8::repair({reinterpret_cast<const char*>(data), size});
  const weir::results::Room room = {.tokens = 20 + (size % 300), .bytes = 900, .line_breaks = 12};
  for (const Kind kind : {kind_of(text), Kind::log, Kind::prose, Kind::html, Kind::snapshot, Kind::diff}) {
    if (const auto view = first_view(text, kind, room)) {
      require(room.holds(view->body) && view->body.ends_with(text.substr(0, view->beginning)));
      require_utf8(view->body);
    }
  }
  const std::string_view argument = weir::utf8::prefix(first_line(text), 24);
  if (const auto slice = select_lines(text, argument)) {
    require(count_lines(slice->text) == slice->last - slice->first + 1);
  }
  if (const auto pattern = Pattern::compile(argument)) {
    const Matches matches = grep(text, *pattern);
    require((matches.count == 0) == matches.body.empty());
    require_utf8(matches.body);
  }
  const std::string_view half = weir::utf8::prefix(text, text.size() / 2);
  require_utf8(changed_lines(half, text.substr(half.size())).body);
  return 0;
}
