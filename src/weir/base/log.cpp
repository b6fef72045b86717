#include "weir/base/log.hpp"

#include "weir/base/system.hpp"
#include "weir/base/utf8.hpp"

namespace weir {

void log_line(std::string_view message) {
  write_diagnostics(fmt::format("weir: {}\n", utf8::printable(message)));
}

}  // namespace weir
