#include "weir/async/loop.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <thread>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "weir/base/log.hpp"
#include "weir/base/workers.hpp"

namespace weir::async {
namespace {

namespace asio = boost::asio;
using Clock = std::chrono::steady_clock;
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
  ~State() {
    if (schedule != nullptr) {
      schedule->erase(entry);
    }
  }

  using Schedule = std::multimap<Clock::time_point, std::weak_ptr<State>>;
  /// Null once it has run.
  Schedule* schedule = nullptr;
  Schedule::iterator entry;
  std::function<void()> callback;
};

/// All timers share one alarm, which is moved only to ring sooner. Every request has a deadline that nearly
/// never comes, and an Asio timer for each would cost it a system call.
struct Loop::State {
  void run() {
    while (!context.stopped()) {
      if (Clock::now() >= awake_until) {
        context.run_one();
      } else if (context.poll_one() == 0) {
        std::this_thread::yield();
      }
    }
  }

  void ring_by(Clock::time_point time) {
    if (time < rings_at) {
      rings_at = time;
      alarm.expires_at(time);
      alarm.async_wait([this](boost::system::error_code error) {
        if (!error) {
          ring();
        }
      });
    }
  }

  void ring() {
    for (const auto now = Clock::now(); !schedule.empty() && schedule.begin()->first < now;) {
      const auto due = schedule.extract(schedule.begin()).mapped().lock();
      due->schedule = nullptr;
      due->callback();
    }
    rings_at = Clock::time_point::max();
    if (!schedule.empty()) {
      ring_by(schedule.begin()->first);
    }
  }

  Timer::State::Schedule schedule;
  asio::io_context context{1};
  asio::steady_timer alarm{context};
  Clock::time_point rings_at = Clock::time_point::max();
  Clock::time_point awake_until;
  std::optional<Workers> workers;
  Frames frames;
};

Loop::Loop() : state_(std::make_unique<State>()) {}

Loop::~Loop() = default;

void Loop::run(Task<> main) {
  std::exception_ptr exception;
  const auto keep_running = asio::make_work_guard(state_->context);
  state_->context.restart();
  spawn(stop_after(std::move(main), state_->context, exception));
  state_->run();
  state_->workers.reset();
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
  timer.state_ = std::make_shared<Timer::State>();
  timer.state_->schedule = &state_->schedule;
  timer.state_->entry = state_->schedule.emplace(Clock::now() + delay, timer.state_);
  timer.state_->callback = std::move(callback);
  state_->ring_by(timer.state_->entry->first);
  return timer;
}

void Loop::stay_awake(std::chrono::nanoseconds span) {
  state_->awake_until = Clock::now() + span;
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
  std::exception_ptr exception;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      exception = std::current_exception();
    }
  };
  const Promise<bool> done;
  state_->workers->run({guarded, [this, done] { post([done] { done.set(true); }); }});
  co_await done;
  if (exception) {
    std::rethrow_exception(exception);
  }
}

asio::io_context& Loop::context() {
  return state_->context;
}

}  // namespace weir::async
