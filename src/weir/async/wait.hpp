// Waiting for several tasks, and waiting with a deadline.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "weir/async/loop.hpp"

namespace weir::async {
namespace detail {

inline Task<> count_down(Task<> task, std::shared_ptr<std::size_t> left, Promise<bool> done) {
  std::exception_ptr exception;
  try {
    co_await task;
  } catch (...) {
    exception = std::current_exception();
  }
  if (--*left == 0) {
    done.set(true);
  }
  if (exception) {
    std::rethrow_exception(exception);
  }
}

}  // namespace detail

/// The promise's value, or nothing if it takes longer than `limit`.
template <class T>
Task<std::optional<T>> wait_for(Loop& loop, Promise<T> promise, Duration limit) {
  if (promise.is_set()) {
    co_return co_await promise;
  }
  const Promise<std::optional<T>> first;
  const Timer timer = loop.after(limit, [first] { first.set(std::nullopt); });
  promise.then([first](const T& value) { first.set(value); });
  co_return co_await first;
}

/// Starts the tasks side by side. The promise is set when all have ended.
inline Promise<bool> start_all(Loop& loop, std::vector<Task<>> tasks) {
  Promise<bool> done;
  const auto left = std::make_shared<std::size_t>(tasks.size());
  if (tasks.empty()) {
    done.set(true);
  }
  for (Task<>& task : tasks) {
    loop.spawn(detail::count_down(std::move(task), left, done));
  }
  return done;
}

inline Promise<bool> start(Loop& loop, Task<> task) {
  std::vector<Task<>> tasks;
  tasks.push_back(std::move(task));
  return start_all(loop, std::move(tasks));
}

}  // namespace weir::async
