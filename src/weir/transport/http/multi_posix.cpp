#include <stdexcept>
#include <unordered_map>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include "weir/transport/http/multi.hpp"

namespace weir::transport::http {
namespace {

using Descriptor = boost::asio::posix::stream_descriptor;

/// A socket that libcurl owns, and the loop watches.
struct Watch {
  Watch(async::Loop& loop, curl_socket_t socket) : descriptor(loop.context(), socket) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() { descriptor.release(); }

  Descriptor descriptor;
  /// Sets of CURL_POLL_IN and CURL_POLL_OUT.
  int wanted = 0;
  int waiting = 0;
};

class AsioMulti final : public Multi {
public:
  explicit AsioMulti(async::Loop& loop) : loop_(loop), handle_(curl_multi_init()) {
    curl_multi_setopt(handle_, CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(handle_, CURLMOPT_SOCKETDATA, this);
    curl_multi_setopt(handle_, CURLMOPT_TIMERFUNCTION, on_timer);
    curl_multi_setopt(handle_, CURLMOPT_TIMERDATA, this);
    curl_multi_setopt(handle_, CURLMOPT_MAXCONNECTS, max_idle_connections);
  }
  AsioMulti(const AsioMulti&) = delete;
  AsioMulti& operator=(const AsioMulti&) = delete;
  ~AsioMulti() override { curl_multi_cleanup(handle_); }

  void add(CURL* transfer, std::function<void(CURLcode)> on_end) override {
    endings_[transfer] = std::move(on_end);
    curl_multi_add_handle(handle_, transfer);
  }

  void remove(CURL* transfer) override {
    curl_multi_remove_handle(handle_, transfer);
    endings_.erase(transfer);
  }

private:
  static constexpr long max_idle_connections = 64;

  static int on_socket(CURL* /*transfer*/, curl_socket_t socket, int wanted, void* self, void* /*data*/) {
    auto& multi = *static_cast<AsioMulti*>(self);
    if (wanted == CURL_POLL_REMOVE) {
      multi.watches_.erase(socket);
      return 0;
    }
    auto& watch = multi.watches_[socket];
    if (!watch) {
      watch = std::make_shared<Watch>(multi.loop_, socket);
    }
    watch->wanted = wanted;
    multi.wait(watch, CURL_POLL_IN);
    multi.wait(watch, CURL_POLL_OUT);
    return 0;
  }

  static int on_timer(CURLM* /*handle*/, long milliseconds, void* self) {
    auto& multi = *static_cast<AsioMulti*>(self);
    multi.timer_ = milliseconds < 0
                       ? async::Timer()
                       : multi.loop_.after(
                             async::Duration(milliseconds), [&multi] { multi.act(CURL_SOCKET_TIMEOUT, 0); });
    return 0;
  }

  void wait(const std::shared_ptr<Watch>& watch, int direction) {
    if ((watch->wanted & direction) == 0 || (watch->waiting & direction) != 0) {
      return;
    }
    watch->waiting |= direction;
    watch->descriptor.async_wait(
        direction == CURL_POLL_IN ? Descriptor::wait_read : Descriptor::wait_write,
        [this, weak = std::weak_ptr(watch), direction](boost::system::error_code /*error*/) {
          if (!weak.expired()) {
            on_ready(weak, direction);
          }
        });
  }

  // The watch is not held while libcurl acts, since libcurl may close the socket and reuse its number.
  void on_ready(const std::weak_ptr<Watch>& weak, int direction) {
    weak.lock()->waiting &= ~direction;
    const curl_socket_t socket = weak.lock()->descriptor.native_handle();
    act(socket, direction == CURL_POLL_IN ? CURL_CSELECT_IN : CURL_CSELECT_OUT);
    if (const auto watch = weak.lock()) {
      wait(watch, direction);
    }
  }

  void act(curl_socket_t socket, int events) {
    int count = 0;
    curl_multi_socket_action(handle_, socket, events, &count);
    while (const CURLMsg* message = curl_multi_info_read(handle_, &count)) {
      endings_.at(message->easy_handle)(message->data.result);
    }
  }

  async::Loop& loop_;
  CURLM* handle_;
  async::Timer timer_;
  std::unordered_map<curl_socket_t, std::shared_ptr<Watch>> watches_;
  std::unordered_map<CURL*, std::function<void(CURLcode)>> endings_;
};

}  // namespace

std::shared_ptr<Multi> Multi::create(async::Loop& loop) {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (initialised != CURLE_OK) {
    throw std::runtime_error(curl_easy_strerror(initialised));
  }
  return std::make_shared<AsioMulti>(loop);
}

}  // namespace weir::transport::http
