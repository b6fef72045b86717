// The two ends of a pipe, without blocking the loop. Each owns its descriptor. For the loop's thread only.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "weir/async/loop.hpp"

namespace weir::transport {

constexpr int standard_input = 0;
constexpr int standard_output = 1;

class PipeReader {
public:
  /// `on_bytes` gets an empty view once, at the end. It may destroy the reader.
  PipeReader(async::Loop& loop, int descriptor, std::function<void(std::string_view)> on_bytes);
  ~PipeReader();

  /// While paused it starts no further read, so the writer is held back.
  void set_paused(bool paused);

private:
  struct State;
  std::shared_ptr<State> state_;
};

class PipeWriter {
public:
  /// `on_idle` is called whenever a backlog has been written out, or the pipe breaks.
  PipeWriter(async::Loop& loop, int descriptor, std::function<void()> on_idle = {});
  ~PipeWriter();

  /// Adds the line break. Once the pipe is broken, lines are dropped.
  void write_line(std::string line);
  /// Bytes that the other end has not taken yet.
  std::size_t backlog() const;
  bool is_broken() const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace weir::transport
