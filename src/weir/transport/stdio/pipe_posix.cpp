#include <array>
#include <deque>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include "weir/transport/stdio/pipe.hpp"

namespace weir::transport {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;

/// The descriptor may be a terminal that the user's shell reads next, so it is left as it was found.
void close_restored(asio::posix::stream_descriptor& stream) {
  error_code ignored;
  std::ignore = stream.non_blocking(false, ignored);
  std::ignore = stream.close(ignored);
}

}  // namespace

struct PipeReader::State : std::enable_shared_from_this<State> {
  State(asio::io_context& context, int descriptor, std::function<void(std::string_view)> callback)
      : stream(context, descriptor), on_bytes(std::move(callback)) {}

  void read() {
    if (reading || paused || !stream.is_open()) {
      return;
    }
    reading = true;
    stream.async_read_some(asio::buffer(buffer),
                           [self = shared_from_this()](error_code error, std::size_t size) {
                             if (!self->stream.is_open()) {
                               return;
                             }
                             self->on_bytes({self->buffer.data(), size});
                             if (!error) {
                               self->reading = false;
                               self->read();
                             }
                           });
  }

  asio::posix::stream_descriptor stream;
  std::function<void(std::string_view)> on_bytes;
  bool reading = false;
  bool paused = false;
  std::array<char, std::size_t{256} << 10U> buffer;
};

PipeReader::PipeReader(async::Loop& loop, int descriptor, std::function<void(std::string_view)> on_bytes)
    : state_(std::make_shared<State>(loop.context(), descriptor, std::move(on_bytes))) {
  state_->read();
}

PipeReader::~PipeReader() {
  close_restored(state_->stream);
}

void PipeReader::set_paused(bool paused) {
  state_->paused = paused;
  state_->read();
}

struct PipeWriter::State : std::enable_shared_from_this<State> {
  State(asio::io_context& context, int descriptor, std::function<void()> callback)
      : stream(context, descriptor), on_idle(std::move(callback)) {
    stream.non_blocking(true);
  }

  /// Writes what the pipe takes now, and waits for room if any is left. True when nothing is.
  bool flush() {
    while (!lines.empty()) {
      error_code error;
      const std::size_t size = stream.write_some(asio::buffer(lines.front()) + written, error);
      if (error == asio::error::would_block) {
        await_room();
        return false;
      }
      backlog -= size;
      written += size;
      if (error && error != asio::error::interrupted) {
        broken = true;
        lines.clear();
        backlog = 0;
      } else if (written == lines.front().size()) {
        lines.pop_front();
        written = 0;
      }
    }
    return true;
  }

  void await_room() {
    stream.async_wait(asio::posix::stream_descriptor::wait_write, [self = shared_from_this()](error_code) {
      if (self->stream.is_open() && self->flush() && self->on_idle) {
        self->on_idle();
      }
    });
  }

  asio::posix::stream_descriptor stream;
  std::function<void()> on_idle;
  std::deque<std::string> lines;
  /// Of the first line.
  std::size_t written = 0;
  std::size_t backlog = 0;
  bool broken = false;
};

PipeWriter::PipeWriter(async::Loop& loop, int descriptor, std::function<void()> on_idle)
    : state_(std::make_shared<State>(loop.context(), descriptor, std::move(on_idle))) {}

PipeWriter::~PipeWriter() {
  close_restored(state_->stream);
}

void PipeWriter::write_line(std::string line) {
  if (state_->broken) {
    return;
  }
  line += '\n';
  state_->backlog += line.size();
  state_->lines.push_back(std::move(line));
  if (state_->lines.size() == 1 && state_->flush() && state_->broken) {
    state_->await_room();
  }
}

std::size_t PipeWriter::backlog() const {
  return state_->backlog;
}

bool PipeWriter::is_broken() const {
  return state_->broken;
}

}  // namespace weir::transport
