#include "weir/cli/print.hpp"

#include "weir/base/terminal.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::cli {

std::string shown_text(json::Value result) {
  std::vector<std::string> parts;
  for (const json::Value block : result["content"]) {
    const json::Value text = block["type"].is("resource") ? block["resource"]["text"] : block["text"];
    parts.push_back(text.is_string() ? text.string() : fmt::format("[{}]", block["type"].string()));
  }
  if (const json::Value structured = result["structuredContent"]) {
    parts.push_back(structured.compact());
  }
  return join(parts, "\n");
}

void print_text(std::FILE* stream, std::string_view text, bool is_exact) {
  const bool is_watched = is_terminal(stream);
  std::string out;
  if (is_watched) {
    for (const std::string_view line : split(text, '\n')) {
      out += utf8::printable(line) + '\n';
    }
    out.pop_back();
    text = out;
  }
  fmt::print(stream, "{}{}", text, text.ends_with('\n') || (is_exact && !is_watched) ? "" : "\n");
}

}  // namespace weir::cli
