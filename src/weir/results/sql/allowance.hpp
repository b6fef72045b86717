// The time and memory that one query may use. SQLite's own heap limit is for the whole process, and would
// fail the store's writes too; so its allocator is wrapped, and charges the query running on each thread.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "weir/base/result.hpp"
#include "weir/results/sql/query.hpp"

namespace weir::results::sql {

class Allowance {
public:
  /// While it lives, what SQLite allocates on this thread is charged.
  class Meter {
  public:
    explicit Meter(Allowance& allowance);
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;
    ~Meter();
  };

  /// False if SQLite was already in use when this library was loaded.
  static bool can_meter();

  explicit Allowance(const Limits& limits);

  void add_source(std::size_t bytes);
  bool has_time() const { return std::chrono::steady_clock::now() < start_ + time_; }
  /// Takes nothing, and returns false, if too little is left. A negative amount gives memory back.
  bool take_memory(std::int64_t bytes);

  Error out_of_time() const;
  Error out_of_memory() const;

private:
  Limits limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::milliseconds time_;
  std::int64_t used_bytes_ = 0;
};

}  // namespace weir::results::sql
