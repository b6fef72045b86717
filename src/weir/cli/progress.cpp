#include "weir/cli/progress.hpp"

#include "weir/base/system.hpp"
#include "weir/base/terminal.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::cli {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";
/// A line that wraps cannot be erased. No character is wider in columns than in bytes.
constexpr std::size_t max_bytes = 79;

}  // namespace

ProgressLine::~ProgressLine() {
  if (is_shown_) {
    write_diagnostics(erase_line);
  }
}

audit::Progress ProgressLine::reporter() {
  if (!is_terminal(stderr)) {
    return {};
  }
  return [this](std::string_view stage, std::size_t done, std::size_t total,
                const std::vector<std::string>& waiting) {
    const std::string line =
        utf8::printable(fmt::format("{} {}/{}  {}", stage, done, total, join(waiting, ", ")));
    write_diagnostics(fmt::format("{}{}", erase_line, utf8::prefix(line, max_bytes)));
    is_shown_ = true;
  };
}

}  // namespace weir::cli
