// What the allocator keeps for later, and what it gives back to the system.
#pragma once

namespace weir {

/// Buffers for everyday results are reused, so that they cost no page faults, and larger ones are given back
/// as soon as they are freed. Left alone, glibc keeps more with each large block that it sees.
void tune_heap();

/// Gives back all that is free.
void trim_heap();

}  // namespace weir
