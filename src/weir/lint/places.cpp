#include "weir/lint/places.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::lint {
namespace {

bool is_name_part(char c) {
  return is_alnum(c) || c == '_' || c == '-' || c == '.' || c == '/' || static_cast<unsigned char>(c) >= 0x80;
}

}  // namespace

Places::Places(const std::vector<std::string>& tools) {
  for (const std::string& tool : tools) {
    guesses_.try_emplace(tool);
  }
}

void Places::search(const std::string& file, std::string_view text) {
  first_ = first_.value_or(Place{file});
  std::size_t line = 1;
  std::string_view previous;
  for (std::size_t at = 0; at < text.size();) {
    if (!is_name_part(text[at])) {
      line += text[at++] == '\n' ? 1 : 0;
      continue;
    }
    const std::string_view rest = text.substr(at);
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_name_part));
    if (const auto found = guesses_.find(std::string(word)); found != guesses_.end()) {
      // As in `"name": "x"`, `registerTool("x"` and `def x(`.
      const std::string before = to_lower(previous);
      const bool is_declared =
          is_one_of(before, {"name", "def", "fn", "func", "function"}) || before.ends_with("tool");
      const bool is_quoted = at > 0 && contains("\"'`", text.substr(at - 1, 1));
      if (const int confidence = 1 + (is_declared ? 2 : 0) + (is_quoted ? 1 : 0);
          confidence > found->second.confidence) {
        found->second = {{file, line}, confidence};
      }
    }
    previous = word;
    at += word.size();
  }
}

std::optional<Place> Places::of(const std::string& tool) const {
  const auto found = guesses_.find(tool);
  return found != guesses_.end() && found->second.confidence > 0 ? found->second.place : first_;
}

}  // namespace weir::lint
