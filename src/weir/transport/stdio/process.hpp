// A child in a process group of its own. The whole group ends with this object, and with weir, even
// when weir is killed outright.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/transport/signals.hpp"
#include "weir/transport/stdio/command.hpp"

namespace weir::transport {

class Process {
public:
  /// weir's ends of the child's standard streams. Whoever starts the process closes them.
  struct Streams {
    int input = -1;
    int output = -1;
    int errors = -1;
  };

  static Result<std::unique_ptr<Process>> start(async::Loop& loop, const Command& command);
  explicit Process(async::Loop& loop);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  const Streams& streams() const { return streams_; }
  /// The callback is told how it ended, such as "exited with status 3". It may destroy this object.
  void on_exit(std::function<void(std::string)> callback) { on_exit_ = std::move(callback); }
  /// Asks the group to end.
  void terminate() const;

private:
  void reap();

  SignalWatch child_signals_;
  Streams streams_;
  int id_ = 0;
  int guard_input_ = -1;
  std::function<void(std::string)> on_exit_;
};

/// Removes each of weir's variables that is set to `secret`, so that no server inherits it. Call it before
/// any thread starts.
void withhold_from_servers(std::string_view secret);

}  // namespace weir::transport
