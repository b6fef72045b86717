#include <cstdlib>
#include <memory>

#include <sys/mman.h>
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

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  // The last page may be barely used.
  if (bytes >= 8 * huge_page && std::align(huge_page, huge_page, block, bytes) != nullptr) {
    madvise(block, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace weir
