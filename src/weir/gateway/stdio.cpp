#include "weir/gateway/stdio.hpp"

#include "weir/async/backlog.hpp"
#include "weir/async/wait.hpp"
#include "weir/base/text.hpp"
#include "weir/gateway/identity.hpp"
#include "weir/gateway/session.hpp"
#include "weir/store/sqlite/patience.hpp"
#include "weir/transport/signals.hpp"
#include "weir/transport/stdio/framer.hpp"
#include "weir/transport/stdio/pipe.hpp"

namespace weir::gateway {
namespace {

using namespace std::chrono_literals;

/// Past this much unread output, weir reads no more requests and drops notifications.
constexpr std::size_t congestion_bytes = std::size_t{8} << 20U;
/// For the replies to requests that were still open when the input ended, as in `weir run < requests`.
constexpr async::Duration drain_limit = 3s;
constexpr async::Duration flush_limit = 1s;

/// Its id is then that of a server's question, so the error is the server's to hear.
bool is_answer(const transport::BadLine& line) {
  const auto names = [&](std::string_view member) { return contains(line.excerpt, member); };
  return !line.id.empty() && names(R"("result")") && !names(R"("method")") && !names(R"("params")");
}

class StdioHost final : public Outlet {
public:
  explicit StdioHost(async::Loop& loop)
      : unread_(loop),
        output_(loop, transport::standard_output, [this] { on_output_idle(); }),
        framer_([this](transport::Frame frame) { on_frame(std::move(frame)); }),
        input_(loop, transport::standard_input, [this](std::string_view bytes) { on_input(bytes); }) {}

  void send(std::string message) override {
    output_.write_line(std::move(message));
    unread_.resize(output_.backlog());
    input_.set_paused(is_congested() || ended.is_set());
  }
  bool is_congested() const override { return output_.backlog() > congestion_bytes; }
  void finish(std::optional<Response> response) override {
    if (response) {
      send(std::move(response->text));
    }
  }

  async::Promise<bool> flushed() {
    flushed_ = {};
    if (output_.backlog() == 0) {
      flushed_.set(true);
    }
    return flushed_;
  }

  std::function<void(const json::Document&)> on_message;
  /// True if the host only ended its input, and may still read.
  async::Promise<bool> ended;

private:
  void on_input(std::string_view bytes) {
    if (bytes.empty()) {
      framer_.finish();
      ended.set(true);
    } else if (!ended.is_set()) {
      framer_.feed(bytes);
    }
  }

  void on_frame(transport::Frame frame) {
    if (frame) {
      on_message(*frame);
      return;
    }
    const transport::BadLine& line = frame.error();
    Response refusal = refuse(line.id, protocol::ErrorCode::parse_error, "weir cannot read " + line.cause);
    if (is_answer(line)) {
      on_message(json::Document::of(std::move(refusal.text)));
    } else {
      finish(std::move(refusal));
    }
  }

  void on_output_idle() {
    unread_.resize(0);
    input_.set_paused(ended.is_set());
    if (output_.is_broken()) {
      ended.set(false);
    }
    flushed_.set(true);
  }

  async::Backlog::Share unread_;
  transport::PipeWriter output_;
  transport::Framer framer_;
  transport::PipeReader input_;
  async::Promise<bool> flushed_;
};

}  // namespace

async::Task<> serve_stdio(Gateway& gateway) {
  Services& services = gateway.services();
  const auto host = std::make_shared<StdioHost>(services.loop);
  const auto session = std::make_shared<Session>(
      gateway, Session::Options{.caller = local_caller(services.config), .toolset = services.config.toolset},
      host);
  host->on_message = [&](const json::Document& message) { session->receive(message, host); };

  const async::Promise<bool> hurry;
  const auto signals = transport::SignalWatch::for_termination(services.loop, [&] {
    host->ended.set(false);
    hurry.set(true);
  });
  if (co_await host->ended) {
    session->drain().then([hurry](bool /*drained*/) { hurry.set(true); });
    co_await async::wait_for(services.loop, hurry, drain_limit);
  }
  store::sqlite::lose_patience();
  // The requests that are still open fail as their servers end, so each gets its reply.
  const async::Promise<bool> answered = session->drain();
  co_await gateway.close();
  // A reply may still be with a worker, for which the loop would wait anyway.
  co_await async::wait_for(services.loop, answered, drain_limit);
  co_await async::wait_for(services.loop, host->flushed(), flush_limit);
}

}  // namespace weir::gateway
