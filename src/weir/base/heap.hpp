// What the allocator keeps for later, and what it gives back to the system.
#pragma once

#include <cstddef>

namespace weir {

/// Buffers for everyday results are reused, so that they cost no page faults, and larger ones are given back
/// as soon as they are freed. Left alone, glibc keeps more with each large block that it sees.
void tune_heap();

/// Gives back all that is free.
void trim_heap();

/// Does nothing for a small block, or where the system has no such pages.
void prefer_huge_pages(void* block, std::size_t bytes);

/// For a string or vector that may be very large. Faulting in small pages would take longer than filling
/// them.
template <class Buffer>
void reserve_large(Buffer& buffer, std::size_t size) {
  buffer.reserve(size);
  prefer_huge_pages(buffer.data(), size * sizeof(typename Buffer::value_type));
}

}  // namespace weir
