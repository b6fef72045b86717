#include <csignal>

#include <unistd.h>

#include "weir/base/terminal.hpp"

namespace weir {

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

void survive_closed_pipes() {
  std::signal(SIGPIPE, SIG_IGN);
}

}  // namespace weir
