#include "weir/transport/stdio/command.hpp"

#include <optional>

#include "weir/async/backlog.hpp"
#include "weir/async/job.hpp"
#include "weir/async/wait.hpp"
#include "weir/base/log.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/transport/stdio/framer.hpp"
#include "weir/transport/stdio/pipe.hpp"
#include "weir/transport/stdio/process.hpp"

namespace weir::transport {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Hosts give weir itself about two seconds to end.
constexpr async::Duration grace = 800ms;
/// How long the output, the errors and the exit status of a dying server may lag each other.
constexpr async::Duration last_words = 200ms;
/// A server is waited for awake only if it has a habit of answering promptly. So a slow server or a busy
/// machine costs no processor time.
constexpr auto prompt = 300us;
constexpr std::size_t prompt_habit = 16;
constexpr std::size_t kept_error_bytes = 1000;
/// Smaller replies are read however large the backlog is.
constexpr std::size_t held_back_bytes = std::size_t{64} << 10U;

class CommandChannel final : public Channel {
public:
  CommandChannel(async::Loop& loop, std::unique_ptr<Process> process, Listener& listener,
                 std::function<void(std::string_view)> on_noise)
      : loop_(loop),
        on_noise_(std::move(on_noise)),
        listener_(&listener),
        process_(std::move(process)),
        framer_([this](Frame frame) { on_frame(std::move(frame)); }),
        input_(std::in_place, loop, process_->streams().input),
        output_(loop, process_->streams().output, [this](std::string_view bytes) { on_output(bytes); }),
        errors_(loop, process_->streams().errors, [this](std::string_view bytes) { on_errors(bytes); }) {
    framer_.postpone_large_replies([this](std::function<Frame()> parse, std::size_t bytes) {
      loop_.spawn(parse_aside(std::move(parse), bytes));
    });
    process_->on_exit([this](std::string ending) {
      ending_ = std::move(ending);
      read_on();
      on_sign_of_death();
      exited_.set(true);
    });
  }

  void send(Outgoing message) override {
    if (input_ && input_->backlog() > max_message_bytes) {
      end_after(0ms, "stopped reading its input");
    } else if (input_) {
      input_->write_line(std::move(message.text));
      if (message.id) {
        asked_ = Clock::now();
        loop_.stay_awake(prompt_answers_ >= prompt_habit ? prompt : 0us);
      }
    }
  }

  bool abandon(RequestId /*id*/) override { return false; }

  async::Task<> close() override {
    listener_ = nullptr;
    input_.reset();
    read_on();
    if (!co_await async::wait_for(loop_, exited_, grace)) {
      process_->terminate();
      co_await async::wait_for(loop_, exited_, grace);
    }
    process_.reset();
  }

private:
  void on_output(std::string_view bytes) {
    if (const auto asked = std::exchange(asked_, std::nullopt)) {
      prompt_answers_ = Clock::now() - *asked < prompt ? prompt_answers_ + 1 : 0;
      loop_.stay_awake({});
    }
    if (bytes.empty()) {
      framer_.finish();
      --open_streams_;
      on_sign_of_death();
    } else if (framer_.is_endless()) {
      output_.set_paused(true);
      end_after(0ms, fmt::format("sent a message larger than the limit of {} MB", max_message_bytes >> 20U));
    } else {
      framer_.feed(bytes);
      if (framer_.pending_bytes() > held_back_bytes && input_ && !ending_ &&
          async::Backlog::of(loop_).is_full()) {
        holding_back_.start(hold_back());
      }
    }
  }

  async::Task<> hold_back() {
    output_.set_paused(true);
    co_await async::Backlog::of(loop_).room();
    output_.set_paused(false);
  }

  /// For a server that is ending: its last reply may still be in the pipe.
  void read_on() {
    holding_back_.cancel();
    output_.set_paused(framer_.is_endless());
  }

  async::Task<> parse_aside(std::function<Frame()> parse, std::size_t bytes) {
    const async::Backlog::Share waiting(loop_, bytes);
    const std::weak_ptr<int> parsing = parsing_;
    ++*parsing_;
    Frame frame = co_await loop_.offload(std::move(parse));
    if (!parsing.expired()) {
      --*parsing_;
      on_frame(std::move(frame));
    }
  }

  void on_frame(Frame frame) {
    if (listener_ == nullptr) {
      return;
    }
    if (frame) {
      listener_->on_message(*std::move(frame), std::nullopt);
      return;
    }
    const BadLine& line = frame.error();
    if (on_noise_) {
      on_noise_(line.excerpt + '\n');
    } else {
      log("skipped a line of a server's output: {}", line.excerpt);
    }
    if (const auto id = line.answered_request()) {
      listener_->on_failure(*id, {.message = "sent " + line.cause});
    }
  }

  void on_errors(std::string_view bytes) {
    on_noise_ ? on_noise_(bytes) : write_diagnostics(bytes);
    last_errors_ += bytes;
    last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), kept_error_bytes));
    if (bytes.empty() && --open_streams_ == 0) {
      on_sign_of_death();
    }
  }

  void on_sign_of_death() {
    end_after(open_streams_ == 0 && ending_ ? 0ms : last_words, "closed its output");
  }

  /// `cause` stands in for the exit status, if there is none by then.
  void end_after(async::Duration delay, std::string cause) {
    end_timer_ = loop_.after(delay, [this, cause = std::move(cause)] {
      if (*parsing_ > 0) {
        end_after(last_words, cause);
        return;
      }
      std::string message = ending_.value_or(cause);
      if (const std::string_view errors = trim(last_errors_); !errors.empty()) {
        message += ". Its last output on stderr:\n" + utf8::repair(errors);
      }
      if (Listener* listener = std::exchange(listener_, nullptr)) {
        listener->on_closed({std::move(message)});
      }
    });
  }

  async::Loop& loop_;
  std::function<void(std::string_view)> on_noise_;
  Listener* listener_;
  std::unique_ptr<Process> process_;
  Framer framer_;
  std::optional<PipeWriter> input_;
  PipeReader output_;
  PipeReader errors_;
  /// How many replies are being parsed. They are delivered even if the server has died since.
  std::shared_ptr<int> parsing_ = std::make_shared<int>(0);
  std::optional<Clock::time_point> asked_;
  /// In a row.
  std::size_t prompt_answers_ = 0;
  int open_streams_ = 2;
  std::string last_errors_;
  std::optional<std::string> ending_;
  async::Promise<bool> exited_;
  async::Timer end_timer_;
  async::Job holding_back_;
};

}  // namespace

Result<std::unique_ptr<Channel>> launch(async::Loop& loop, const Command& command,
                                        Channel::Listener& listener) {
  auto process = Process::start(loop, command);
  if (!process) {
    return fail(process.error());
  }
  return std::make_unique<CommandChannel>(loop, *std::move(process), listener, command.on_noise);
}

}  // namespace weir::transport
