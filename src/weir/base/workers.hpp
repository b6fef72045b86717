// Threads for slow work, started as they are needed. The one that rested last is woken first, so calls that
// come one at a time all use one thread's warm caches and heap. Asio's pool takes turns instead, so that
// every thread's heap grows.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace weir {

class Workers {
public:
  struct Errand {
    std::function<void()> work;
    /// Runs once the thread counts as free, so that the errand which it leads to gets the same thread.
    std::function<void()> report;
  };

  explicit Workers(std::size_t most) : most_(most) {}
  /// Finishes every errand first.
  ~Workers();

  /// Safe from any thread. The report may be empty.
  void run(Errand errand);

private:
  struct Bed {
    std::condition_variable alarm;
    bool is_woken = false;
  };

  void serve(Bed& bed);

  std::size_t most_;
  std::mutex mutex_;
  std::deque<Errand> errands_;
  /// One for each thread. They outlive the threads, so that waking one needs no lock.
  std::deque<Bed> beds_;
  std::vector<Bed*> resting_;
  bool is_closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace weir
