// Runs a store's housekeeping on a thread of its own, so that replies do not wait for it and results expire
// in a weir that is idle.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace weir::store {

class Janitor {
public:
  /// A long chore should end early when asked to stop.
  using Chore = std::function<void(const std::stop_token&)>;

  /// The first round comes soon, for the sake of short sessions, but not while the first reply is under way.
  explicit Janitor(Chore chore, std::chrono::milliseconds first = std::chrono::seconds(5),
                   std::chrono::milliseconds interval = std::chrono::minutes(1))
      : thread_([chore = std::move(chore), first, interval](const std::stop_token& stop) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any alarm;
          const auto stopped = [&] { return stop.stop_requested(); };
          for (auto pause = first; !alarm.wait_for(lock, stop, pause, stopped); pause = interval) {
            chore(stop);
          }
        }) {}

private:
  std::jthread thread_;
};

}  // namespace weir::store
