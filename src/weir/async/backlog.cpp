#include "weir/async/backlog.hpp"

#include <boost/asio/io_context.hpp>

namespace weir::async {
namespace {

constexpr std::size_t most_bytes = std::size_t{64} << 20U;

using boost::asio::execution_context;

struct BacklogService final : execution_context::service {
  using key_type = BacklogService;
  using service::service;
  void shutdown() override {}

  Backlog backlog;
};

}  // namespace

Backlog& Backlog::of(Loop& loop) {
  return boost::asio::use_service<BacklogService>(static_cast<execution_context&>(loop.context())).backlog;
}

bool Backlog::is_full() const {
  return bytes_ > most_bytes;
}

Backlog::Share::Share(Loop& loop, std::size_t bytes) : loop_(loop) {
  resize(bytes);
}

void Backlog::Share::resize(std::size_t bytes) {
  if (bytes == bytes_) {
    return;
  }
  Backlog& backlog = of(loop_);
  const bool was_full = backlog.is_full();
  backlog.bytes_ += bytes - std::exchange(bytes_, bytes);
  if (was_full && !backlog.is_full()) {
    loop_.post([room = std::exchange(backlog.room_, {})] { room.set(true); });
  }
}

}  // namespace weir::async
