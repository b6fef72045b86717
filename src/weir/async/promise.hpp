// A value that arrives later: the bridge from callbacks to coroutines. For the loop's thread only.
#pragma once

#include <coroutine>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace weir::async {

/// Copies share one value. Any number of coroutines may await it, and each gets a copy.
template <class T>
class Promise {
  struct State {
    std::optional<T> value;
    std::vector<std::coroutine_handle<>> waiters;
    std::vector<std::function<void(const T&)>> callbacks;
  };

  class Awaiter {
  public:
    explicit Awaiter(std::shared_ptr<State> state) : state_(std::move(state)) {}
    Awaiter(const Awaiter&) = delete;
    Awaiter& operator=(const Awaiter&) = delete;
    // A coroutine may be destroyed while it waits.
    ~Awaiter() { std::erase(state_->waiters, waiter_); }

    bool await_ready() const { return state_->value.has_value(); }
    void await_suspend(std::coroutine_handle<> waiter) { state_->waiters.push_back(waiter_ = waiter); }
    T await_resume() const { return *state_->value; }

  private:
    std::shared_ptr<State> state_;
    std::coroutine_handle<> waiter_;
  };

public:
  /// The first value wins, so a reply, a timeout and a cancellation can race. Waiters run before this
  /// returns, and may destroy this object.
  void set(T value) const {
    const std::shared_ptr<State> state = state_;
    if (state->value) {
      return;
    }
    state->value.emplace(std::move(value));
    for (const auto& callback : std::exchange(state->callbacks, {})) {
      callback(*state->value);
    }
    while (!state->waiters.empty()) {
      const auto waiter = state->waiters.front();
      state->waiters.erase(state->waiters.begin());
      waiter.resume();
    }
  }

  /// Calls back when the value is set, or now if it is.
  void then(std::function<void(const T&)> callback) const {
    if (state_->value) {
      callback(*state_->value);
    } else {
      state_->callbacks.push_back(std::move(callback));
    }
  }

  bool is_set() const { return state_->value.has_value(); }
  Awaiter operator co_await() const { return Awaiter(state_); }

private:
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace weir::async
