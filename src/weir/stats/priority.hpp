#pragma once

namespace weir::stats {

/// Makes the calling thread give way to others, where the system can do that for one thread.
void lower_thread_priority();

}  // namespace weir::stats
