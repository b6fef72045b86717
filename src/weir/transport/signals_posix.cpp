#include <csignal>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>

#include "weir/transport/signals.hpp"

namespace weir::transport {

struct SignalWatch::State : std::enable_shared_from_this<State> {
  State(boost::asio::io_context& context, std::function<void()> on_signal)
      : signals(context), callback(std::move(on_signal)) {}

  void wait() {
    signals.async_wait([weak = weak_from_this()](boost::system::error_code /*error*/, int /*signal*/) {
      if (const auto self = weak.lock()) {
        self->wait();
        self->callback();
      }
    });
  }

  boost::asio::signal_set signals;
  std::function<void()> callback;
};

SignalWatch::SignalWatch(async::Loop& loop, std::initializer_list<int> signals,
                         std::function<void()> callback)
    : state_(std::make_shared<State>(loop.context(), std::move(callback))) {
  for (const int signal : signals) {
    state_->signals.add(signal);
  }
  state_->wait();
}

SignalWatch SignalWatch::for_termination(async::Loop& loop, std::function<void()> callback) {
  return {loop, {SIGINT, SIGTERM, SIGHUP}, std::move(callback)};
}

}  // namespace weir::transport
