// Takes events from the event loop, and counts and writes them on a thread of its own when no call is under
// way. Nothing starts before the first event, and nothing here ever fails a call.
#pragma once

#include <memory>
#include <string>

#include "weir/stats/event.hpp"

namespace weir::stats {

/// For one thread.
class Recorder {
public:
  explicit Recorder(const std::string& folder);
  /// Writes what is left.
  ~Recorder();

  /// Between these, counting waits for as long as memory allows.
  void begin_call();
  void end_call();

  void record(Call call);
  /// The same list counts once a day for a caller: hosts ask again without showing it to the model again.
  void record(Listing listing);

private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::stats
