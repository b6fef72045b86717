#include "weir/base/log.hpp"

#include <cstdio>

#include "weir/base/utf8.hpp"

namespace weir {

void log_line(std::string_view message) {
  std::fputs(fmt::format("weir: {}\n", utf8::printable(message)).c_str(), stderr);
}

}  // namespace weir
