// The event loop: one thread for all messages, and a few workers for slow work.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "weir/async/promise.hpp"
#include "weir/async/task.hpp"

namespace boost::asio {
class io_context;
}

namespace weir::async {

using Duration = std::chrono::milliseconds;

/// Destroying or replacing it cancels the callback.
class Timer {
public:
  Timer() = default;

private:
  friend class Loop;
  struct State;
  std::shared_ptr<State> state_;
};

/// Everything but `post` is for the loop's own thread.
class Loop {
public:
  Loop();
  ~Loop();

  /// Runs until `main` ends, then waits for the workers and destroys the tasks that have not finished.
  /// Rethrows what `main` throws.
  void run(Task<> main);

  template <class T>
  T run(Task<T> main) {
    std::optional<T> value;
    run(keep(std::move(main), value));
    return std::move(*value);
  }

  /// Starts a task now and lets it run on its own. An exception that escapes it is logged.
  void spawn(Task<> task);

  /// Runs `work` on the loop's thread, later. Safe from any thread.
  void post(std::function<void()> work);

  [[nodiscard]] Timer after(Duration delay, std::function<void()> callback);
  Task<> sleep(Duration delay);

  /// Polls for this long rather than sleeps, for an event that is about to come: waking a thread takes
  /// longer than all that weir does for a small call. Zero ends it.
  void stay_awake(std::chrono::nanoseconds span);

  /// Runs `work` on a worker thread, and resumes on the loop with what it returns or throws.
  template <class Work>
  Task<std::invoke_result_t<Work>> offload(Work work) {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      co_await on_worker(std::ref(work));
    } else {
      std::optional<std::invoke_result_t<Work>> value;
      co_await on_worker([&] { value.emplace(work()); });
      co_return std::move(*value);
    }
  }

  /// For the transports.
  boost::asio::io_context& context();

private:
  template <class T>
  static Task<> keep(Task<T> task, std::optional<T>& value) {
    value.emplace(co_await task);
  }
  Task<> on_worker(std::function<void()> work);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::async
