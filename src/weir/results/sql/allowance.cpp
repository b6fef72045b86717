#include "weir/results/sql/allowance.hpp"

#include <sqlite3.h>

namespace weir::results::sql {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20U;

sqlite3_mem_methods unmetered;
thread_local Allowance* metered = nullptr;

bool charge(std::int64_t bytes) {
  return metered == nullptr || metered->take_memory(bytes);
}

/// Charges `size` while `allocate` runs, and then the size that the block really has.
template <class Allocate>
void* charged(int size, int replaced, Allocate allocate) {
  if (metered == nullptr) {
    return allocate();
  }
  if (!charge(size - replaced)) {
    return nullptr;
  }
  void* block = allocate();
  charge((block != nullptr ? unmetered.xSize(block) : replaced) - size);
  return block;
}

bool wrap_allocator() noexcept {
  if (sqlite3_config(SQLITE_CONFIG_GETMALLOC, &unmetered) != SQLITE_OK) {
    return false;
  }
  sqlite3_mem_methods methods = unmetered;
  methods.xMalloc = [](int size) { return charged(size, 0, [&] { return unmetered.xMalloc(size); }); };
  methods.xRealloc = [](void* block, int size) {
    return charged(size, unmetered.xSize(block), [&] { return unmetered.xRealloc(block, size); });
  };
  methods.xFree = [](void* block) {
    charge(-unmetered.xSize(block));
    unmetered.xFree(block);
  };
  return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK;
}

// SQLite takes an allocator only before its first connection, which may be the store's.
const bool is_wrapped = wrap_allocator();

}  // namespace

Allowance::Meter::Meter(Allowance& allowance) {
  metered = &allowance;
}

Allowance::Meter::~Meter() {
  metered = nullptr;
}

bool Allowance::can_meter() {
  return is_wrapped;
}

Allowance::Allowance(const Limits& limits) : limits_(limits), time_(limits.time) {}

void Allowance::add_source(std::size_t bytes) {
  time_ += limits_.time_per_megabyte * (bytes / megabyte);
}

bool Allowance::take_memory(std::int64_t bytes) {
  const bool fits = bytes <= 0 || used_bytes_ + bytes <= static_cast<std::int64_t>(limits_.memory_bytes);
  used_bytes_ += fits ? bytes : 0;
  return fits;
}

Error Allowance::out_of_time() const {
  return {fmt::format(
      "the query ran past its time limit of {:g} s; join on equal columns, and give a recursive query an end",
      std::chrono::duration<double>(time_).count())};
}

Error Allowance::out_of_memory() const {
  return {fmt::format(
      "the query needs more than its memory limit of {} MB; filter before joining or sorting, or select less",
      limits_.memory_bytes / megabyte)};
}

}  // namespace weir::results::sql
