// A task that runs on its own, like a spawned one, but has an owner who can cancel it.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

#include "weir/async/task.hpp"
#include "weir/base/log.hpp"

namespace weir::async {

/// Destroying it destroys the task where it waits. So it must not be destroyed by the task itself, nor while
/// the task is in `Loop::offload`.
class Job {
public:
  /// Starts the task now, in place of any earlier one. An exception that escapes it is logged.
  void start(Task<> task) {
    task_.emplace(logging_errors(std::move(task))).await_suspend(std::noop_coroutine()).resume();
  }

  void cancel() { task_.reset(); }

private:
  static Task<> logging_errors(Task<> task) {
    try {
      co_await task;
    } catch (const std::exception& error) {
      log("internal error: {}", error.what());
    }
  }

  std::optional<Task<>> task_;
};

}  // namespace weir::async
