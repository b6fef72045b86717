#include "weir/eval/json_lines.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::eval {
namespace {

Result<json::Document> parse_object(std::string_view line, std::span<const std::string> keys) {
  auto object = json::Document::parse(std::string(line));
  if (!object || !object->root().is_object()) {
    return fail("expected one JSON object on each line{}", object ? "" : " (" + object.error().message + ')');
  }
  for (const json::Value member : object->root()) {
    if (std::ranges::find(keys, member.key()) == keys.end()) {
      return fail("unknown key \"{}\"; the keys are {}", member.key(), join(keys, ", "));
    }
  }
  return object;
}

}  // namespace

Result<> read_json_lines(std::string_view file, std::string_view text, std::span<const std::string> keys,
                         const LineReader& read) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty() || line.starts_with("```")) {
      continue;
    }
    const Result<> done =
        parse_object(line, keys).and_then([&](const json::Document& object) { return read(object, number); });
    if (!done) {
      return fail("{}:{}: {}", file, number, done.error().message);
    }
  }
  return {};
}

}  // namespace weir::eval
