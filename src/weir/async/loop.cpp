#include "weir/async/loop.hpp"

#include <algorithm>
#include <list>
#include <thread>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>

#include "weir/base/log.hpp"

namespace weir::async {
namespace {

namespace asio = boost::asio;
using Frames = std::list<std::coroutine_handle<>>;

/// A coroutine that nobody awaits. It is listed in `frames` while it lives, so that shutdown can destroy it.
struct Detached {
  struct promise_type {
    promise_type(Frames& list, Task<>& /*task*/)
        : frames(list),
          entry(list.insert(list.end(), std::coroutine_handle<promise_type>::from_promise(*this))) {}
    ~promise_type() { frames.erase(entry); }
    Detached get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }

    Frames& frames;
    Frames::iterator entry;
  };
};

Detached detach(Frames& /*frames*/, Task<> task) {
  try {
    co_await task;
  } catch (const std::exception& error) {
    log("internal error: {}", error.what());
  }
}

Task<> stop_after(Task<> main, asio::io_context& context, std::exception_ptr& exception) {
  try {
    co_await main;
  } catch (...) {
    exception = std::current_exception();
  }
  context.stop();
}

}  // namespace

struct Timer::State {
  asio::steady_timer timer;
  std::function<void()> callback;
};

struct Loop::State {
  asio::io_context context{1};
  std::optional<asio::thread_pool> workers;
  Frames frames;
};

Loop::Loop() : state_(std::make_unique<State>()) {}

Loop::~Loop() = default;

void Loop::run(Task<> main) {
  std::exception_ptr exception;
  const auto keep_running = asio::make_work_guard(state_->context);
  state_->context.restart();
  spawn(stop_after(std::move(main), state_->context, exception));
  state_->context.run();
  if (state_->workers) {
    state_->workers->join();
    state_->workers.reset();
  }
  while (!state_->frames.empty()) {
    state_->frames.back().destroy();
  }
  if (exception) {
    std::rethrow_exception(exception);
  }
}

void Loop::spawn(Task<> task) {
  detach(state_->frames, std::move(task));
}

void Loop::post(std::function<void()> work) {
  asio::post(state_->context, std::move(work));
}

Timer Loop::after(Duration delay, std::function<void()> callback) {
  Timer timer;
  timer.state_ =
      std::make_shared<Timer::State>(asio::steady_timer(state_->context, delay), std::move(callback));
  // The wait may already have succeeded when the timer is destroyed, so its error code does not tell.
  timer.state_->timer.async_wait([weak = std::weak_ptr(timer.state_)](boost::system::error_code /*error*/) {
    if (const auto state = weak.lock()) {
      state->callback();
    }
  });
  return timer;
}

Task<> Loop::sleep(Duration delay) {
  const Promise<bool> elapsed;
  const Timer timer = after(delay, [elapsed] { elapsed.set(true); });
  co_await elapsed;
}

Task<> Loop::on_worker(std::function<void()> work) {
  if (!state_->workers) {
    // More workers than cores, so that a few slow queries leave room for other calls.
    state_->workers.emplace(std::clamp(2 * std::thread::hardware_concurrency(), 4U, 16U));
  }
  const Promise<std::exception_ptr> done;
  asio::post(*state_->workers, [this, done, &work] {
    std::exception_ptr exception;
    try {
      work();
    } catch (...) {
      exception = std::current_exception();
    }
    post([done, exception] { done.set(exception); });
  });
  if (const std::exception_ptr exception = co_await done) {
    std::rethrow_exception(exception);
  }
}

asio::io_context& Loop::context() {
  return state_->context;
}

}  // namespace weir::async
