#include "weir/transport/http/remote.hpp"

#include <deque>
#include <unordered_map>

#include "weir/async/job.hpp"
#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/transport/http/streamable.hpp"
#include "weir/transport/http/two_endpoints.hpp"

namespace weir::transport::http {
namespace {

using Kind = Failure::Kind;
using Signal = async::Promise<bool>;

constexpr std::chrono::seconds close_deadline{3};
constexpr std::size_t max_queued_notices = 10'000;

/// Whether a refused `initialize` suggests HTTP+SSE. The codes from -32020 down show a modern server.
bool suggests_two_endpoints(const Response& refusal) {
  const auto body = json::Document::parse(refusal.body).value_or(json::Document());
  const auto code = body["error"]["code"].integer().value_or(0);
  return (refusal.status == 400 || refusal.status == 404 || refusal.status == 405) &&
         (code > -32020 || code < -32099);
}

class RemoteChannel final : public Channel {
public:
  RemoteChannel(async::Loop& loop, Remote remote, Listener& listener)
      : loop_(loop),
        uses_two_endpoints_(remote.sse),
        endpoint_(loop, std::move(remote)),
        inbox_(loop, listener, [this](RequestId id) { return calls_.erase(id) != 0; }),
        streamable_(loop, endpoint_, inbox_),
        two_endpoints_(loop, endpoint_, inbox_) {
    initialized_.set(true);
    notices_sent_.set(true);
  }

  void send(Outgoing message) override {
    if (!message.id) {
      queue_notice(std::move(message));
      return;
    }
    inbox_.expect(*message.id);
    Call& call = calls_[*message.id];
    call.modern = is_modern(message);
    call.job.start(run_call(std::move(message)));
  }

  bool abandon(RequestId id) override {
    inbox_.forget(id);
    const auto call = calls_.extract(id);
    return call && call.mapped().modern;
  }

  async::Task<> close() override {
    inbox_.silence();
    calls_.clear();
    const Signal over;
    async::Job farewell;
    farewell.start(take_leave(over));
    co_await async::wait_for(loop_, over, close_deadline);
    notifying_.cancel();
    two_endpoints_.close();
  }

private:
  struct Call {
    bool modern = false;
    async::Job job;
  };

  /// A notification or a reply. They go one at a time, in order.
  struct Notice {
    Outgoing message;
    Signal sent;
  };

  async::Task<> run_call(Outgoing request) {
    co_await initialized_;
    auto outcome = co_await (uses_two_endpoints_ ? call_two_endpoints(request) : call_streamable(request));
    if (!outcome) {
      inbox_.fail_request(*request.id, std::move(outcome.error()));
    }
  }

  async::Task<Attempt<>> call_streamable(const Outgoing& request) {
    auto stream = co_await streamable_.post(request);
    if (!stream) {
      co_return tl::unexpected(stream.error());
    }
    if (stream->head().succeeded()) {
      co_return co_await streamable_.read_reply(request, std::move(*stream));
    }
    const Response refusal = co_await read_refusal(std::move(*stream));
    if (request.method == "initialize" && suggests_two_endpoints(refusal)) {
      const auto opened = co_await two_endpoints_.open();
      uses_two_endpoints_ = opened.has_value();
      if (opened || opened.error().kind != Kind::rejected) {
        co_return opened ? co_await two_endpoints_.post(request) : opened;
      }
    }
    co_return streamable_.read_refused(request, refusal);
  }

  async::Task<Attempt<>> call_two_endpoints(const Outgoing& request) {
    if (is_modern(request)) {
      co_return failure(Kind::rejected, "HTTP+SSE does not carry protocol " + request.protocol_version);
    }
    if (request.method == "initialize") {
      if (auto opened = co_await two_endpoints_.open(); !opened) {
        co_return opened;
      }
    }
    co_return co_await two_endpoints_.post(request);
  }

  void queue_notice(Outgoing message) {
    if (notices_.size() == max_queued_notices) {
      log("{}: the server takes no messages; dropped one", endpoint_.remote().name);
      return;
    }
    notices_sent_ = Signal();
    if (message.method == "notifications/initialized") {
      initialized_ = notices_sent_;
    }
    notices_.push_back({std::move(message), notices_sent_});
    if (notices_.size() == 1) {
      notifying_.start(send_notices());
    }
  }

  async::Task<> send_notices() {
    for (; !notices_.empty(); notices_.pop_front()) {
      const Outgoing& message = notices_.front().message;
      const auto outcome = co_await (uses_two_endpoints_ ? two_endpoints_.post(message) : notify(message));
      if (!outcome) {
        log("{}: could not send {}: {}", endpoint_.remote().name,
            message.method.empty() ? "a reply" : message.method, outcome.error().message);
      }
      notices_.front().sent.set(true);
    }
  }

  async::Task<Attempt<>> notify(const Outgoing& message) {
    auto stream = co_await streamable_.post(message);
    if (!stream) {
      co_return tl::unexpected(stream.error());
    }
    if (!stream->head().succeeded()) {
      co_return failure(Kind::broken, endpoint_.describe(co_await read_refusal(std::move(*stream))));
    }
    stream->discard();
    if (message.method == "notifications/initialized") {
      co_await streamable_.start_listening();
    }
    co_return Attempt<>();
  }

  async::Task<> take_leave(Signal over) {
    co_await notices_sent_;
    co_await streamable_.end_session();
    co_await endpoint_.finish();
    loop_.post([over] { over.set(true); });
  }

  async::Loop& loop_;
  bool uses_two_endpoints_;
  Endpoint endpoint_;
  Inbox inbox_;
  Streamable streamable_;
  TwoEndpoints two_endpoints_;
  /// Requests wait for this, or they could overtake the end of the handshake on another connection.
  Signal initialized_;
  Signal notices_sent_;
  std::deque<Notice> notices_;
  async::Job notifying_;
  std::unordered_map<RequestId, Call> calls_;
};

}  // namespace
}  // namespace weir::transport::http

namespace weir::transport {

std::unique_ptr<Channel> connect(async::Loop& loop, Remote remote, Channel::Listener& listener) {
  return std::make_unique<http::RemoteChannel>(loop, std::move(remote), listener);
}

}  // namespace weir::transport
