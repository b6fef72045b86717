// Signals as events on the loop.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "weir/async/loop.hpp"

namespace weir::transport {

/// Calls back on each of the signals while it lives. The callback may destroy it.
class SignalWatch {
public:
  SignalWatch(async::Loop& loop, std::initializer_list<int> signals, std::function<void()> callback);

  /// For the signals that ask a program to end.
  static SignalWatch for_termination(async::Loop& loop, std::function<void()> callback);

private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace weir::transport
