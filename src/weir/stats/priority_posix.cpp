#include <sys/resource.h>
#include <unistd.h>

#include "weir/stats/priority.hpp"

namespace weir::stats {

void lower_thread_priority() {
#ifdef __linux__
  // Not the lowest: on a busy machine, that thread could hold a lock or delay the exit for seconds.
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, gettid(), niceness);
#endif
}

}  // namespace weir::stats
