#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "weir/base/heap.hpp"

namespace weir {

void tune_heap() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
#endif
}

void trim_heap() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace weir
