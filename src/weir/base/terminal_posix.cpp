#include <csignal>

#include <unistd.h>

#include "weir/base/terminal.hpp"

namespace weir {

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace weir
