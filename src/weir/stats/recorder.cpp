#include "weir/stats/recorder.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>
#include <utility>
#include <variant>

#include "weir/base/hash.hpp"
#include "weir/base/log.hpp"
#include "weir/stats/ledger.hpp"
#include "weir/stats/priority.hpp"

namespace weir::stats {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// With no call for this long, the gateway is idle.
constexpr auto quiet_time = 500ms;
/// A gateway that is never idle still writes this often.
constexpr auto longest_wait = 30s;
/// Past this, counting no longer waits for an idle moment.
constexpr std::size_t pressing_bytes = std::size_t{2} << 20U;
/// Past this, the thread is not getting its turn, and events are dropped.
constexpr std::size_t most_held_bytes = std::size_t{64} << 20U;
/// Figures and names that wait for the file.
constexpr std::size_t most_batched = 2000;
constexpr std::size_t most_remembered_lists = 10'000;

using Event = std::variant<Call, Listing>;

struct Queued {
  Event event;
  /// About how much memory it keeps alive.
  std::size_t bytes = 0;
};

std::size_t bytes_held_by(const Call& call) {
  std::size_t bytes = call.arguments.root().raw().size() + call.sent.document.root().raw().size();
  for (const Body& body : call.received) {
    bytes += body.document.root().raw().size();
  }
  return bytes;
}

}  // namespace

class Recorder::State {
public:
  explicit State(const std::string& folder) : ledger_(folder) {}

  /// The rest is done here, since a thread of low priority could keep a busy machine waiting.
  ~State() {
    if (!thread_.joinable()) {
      return;
    }
    {
      const std::lock_guard lock(mutex_);
      is_stopping_ = true;
    }
    wake_.notify_one();
    thread_.join();
    while (count_next()) {
    }
    write();
  }

  void push(Event event, std::size_t bytes) {
    constexpr std::size_t overhead = 2048;
    std::unique_lock lock(mutex_);
    if (held_bytes_ > most_held_bytes) {
      ++dropped_;
      return;
    }
    const bool was_pressing = is_pressing();
    // One huge result must not crowd out the calls after it.
    queue_.push_back({std::move(event), std::min(bytes + overhead, most_held_bytes / 4)});
    held_bytes_ += queue_.back().bytes;
    const bool must_wake = std::exchange(is_asleep_, false) || is_pressing() != was_pressing;
    lock.unlock();
    if (!thread_.joinable()) {
      thread_ = std::thread([this] { run(); });
    } else if (must_wake) {
      wake_.notify_one();
    }
  }

  std::atomic<std::size_t> calls_begun = 0;
  std::atomic<std::size_t> calls_ended = 0;

private:
  bool is_pressing() const { return held_bytes_ > pressing_bytes; }

  void run() {
    lower_thread_priority();
    auto last_write = Clock::now();
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
      if (queue_.empty() && batch_.size() == 0) {
        is_asleep_ = true;
        wake_.wait(lock, [&] { return is_stopping_ || !is_asleep_; });
        last_write = Clock::now();
      }
      const std::size_t ended = calls_ended;
      const bool is_urgent = wake_.wait_for(lock, quiet_time, [&] { return is_stopping_ || is_pressing(); });
      lock.unlock();
      const auto is_idle = [&] { return !is_urgent && calls_begun == ended; };
      const bool is_due = Clock::now() - last_write > longest_wait;
      while (!is_stopping_ && (is_urgent || is_due || is_idle()) && batch_.size() < most_batched &&
             count_next()) {
      }
      if (!is_stopping_ && (is_due || is_idle() || batch_.size() >= most_batched)) {
        write();
        last_write = Clock::now();
      }
      lock.lock();
    }
  }

  /// False if there was none.
  bool count_next() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) {
      return false;
    }
    const Queued next = std::move(queue_.front());
    queue_.pop_front();
    held_bytes_ -= next.bytes;
    lock.unlock();
    try {
      std::visit([this](const auto& event) { count(event); }, next.event);
    } catch (const std::exception& error) {
      complain(error.what());
    }
    return true;
  }

  void count(const Call& call) { batch_.add(call, today()); }

  void count(const Listing& listing) {
    if (lists_.size() > most_remembered_lists) {
      lists_.clear();
    }
    const std::string& day = today();
    if (lists_.insert(stable_hash(listing.catalog.list(listing.phase), stable_hash(day + listing.caller)))
            .second) {
      batch_.add(listing, day);
    }
  }

  const std::string& today() {
    if (const auto now = Clock::now(); day_.empty() || now - day_read_ > 1s) {
      day_ = day_before(0);
      day_read_ = now;
    }
    return day_;
  }

  void write() {
    if (const std::size_t dropped = dropped_.exchange(0); dropped > 0) {
      complain(fmt::format("{} calls came faster than they could be counted", dropped));
    }
    if (const Batch batch = std::exchange(batch_, {}); batch.size() > 0) {
      if (const auto added = ledger_.add(batch); !added) {
        complain(added.error().message);
      }
    }
  }

  void complain(std::string_view cause) {
    if (!std::exchange(has_complained_, true)) {
      log("some use was not recorded for weir stats: {}", cause);
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Queued> queue_;
  std::size_t held_bytes_ = 0;
  bool is_asleep_ = false;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<std::size_t> dropped_ = 0;
  std::thread thread_;

  // The thread's own, until it has ended.
  Ledger ledger_;
  Batch batch_;
  std::set<std::uint64_t> lists_;
  std::string day_;
  Clock::time_point day_read_;
  bool has_complained_ = false;
};

Recorder::Recorder(const std::string& folder) : state_(std::make_unique<State>(folder)) {}

Recorder::~Recorder() = default;

void Recorder::begin_call() {
  ++state_->calls_begun;
}

void Recorder::end_call() {
  ++state_->calls_ended;
}

void Recorder::record(Call call) {
  const std::size_t bytes = bytes_held_by(call);
  state_->push(std::move(call), bytes);
}

void Recorder::record(Listing listing) {
  state_->push(std::move(listing), 0);
}

}  // namespace weir::stats
