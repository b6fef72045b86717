#include "weir/transport/http/serving/exchange.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "weir/base/text.hpp"

namespace weir::transport::http {
namespace {

using Clock = std::chrono::steady_clock;

/// Below this, copying a body behind its head costs less than a second write.
constexpr std::size_t small_body = std::size_t{64} << 10U;

async::Duration time_until(Clock::time_point deadline) {
  return std::chrono::ceil<async::Duration>(deadline - Clock::now());
}

/// One body's part of a total, for as long as it is arriving.
class Share {
public:
  explicit Share(std::size_t& total) : total_(total) {}
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;
  ~Share() { total_ -= own_; }

  /// The new total.
  std::size_t grow_to(std::size_t bytes) { return total_ += bytes - std::exchange(own_, bytes); }

private:
  std::size_t& total_;
  std::size_t own_ = 0;
};

}  // namespace

SocketExchange::SocketExchange(std::shared_ptr<Socket> socket, std::shared_ptr<Service> service)
    : socket_(std::move(socket)), service_(std::move(service)), parser_(service_->limits) {}

async::Task<bool> SocketExchange::read_head() {
  const auto deadline = Clock::now() + service_->limits.header_time;
  auto parsed = parser_.feed(socket_->input());
  while (parsed && !parser_.has_head()) {
    if (co_await socket_->receive(time_until(deadline))) {
      parsed = parser_.feed(socket_->input());
    } else {
      parsed = tl::unexpected(Refusal{
          408, fmt::format("the headers did not arrive within {} ms", service_->limits.header_time.count())});
    }
  }
  if (!parsed) {
    refuse(parsed.error());
    co_return false;
  }
  request_ = std::move(parser_.head());
  request_.peer = socket_->peer();
  watch_client();
  co_return true;
}

void SocketExchange::watch_client() {
  if (stage_ != Stage::ended) {
    socket_->on_end([disconnected = disconnected_] { disconnected.set(true); });
  }
}

async::Task<Result<std::string>> SocketExchange::read_body() {
  if (const auto received = co_await receive_body(); !received) {
    refuse(received.error());
    co_return fail("{}", received.error().reason);
  }
  // Reading may have paused while the body waited.
  watch_client();
  co_return std::exchange(parser_.body(), {});
}

async::Task<tl::expected<void, Refusal>> SocketExchange::receive_body() {
  const ServerLimits& limits = service_->limits;
  const auto start = Clock::now();
  if (!parser_.is_done() && !has_begun() &&
      equals_ignoring_case(find_header(request_.headers, "Expect").value_or(""), "100-continue")) {
    socket_->send("HTTP/1.1 100 Continue\r\n\r\n");
  }
  Share share(service_->arriving_bytes);
  auto parsed = parser_.feed(socket_->input());
  while (parsed && !parser_.is_done()) {
    const std::size_t size = parser_.body().size();
    if (share.grow_to(size) > limits.arriving_bytes) {
      co_return tl::unexpected(Refusal{503, "too many large requests are arriving at once; try again"});
    }
    const auto deadline =
        start + limits.stall_time + std::chrono::seconds(size / limits.body_bytes_per_second);
    if (Clock::now() > deadline ||
        !co_await socket_->receive(std::min(limits.stall_time, time_until(deadline)))) {
      co_return tl::unexpected(Refusal{408, "the body stopped arriving, or arrived too slowly"});
    }
    parsed = parser_.feed(socket_->input());
  }
  co_return parsed;
}

void SocketExchange::refuse(const Refusal& refusal) {
  keep_alive_ = false;
  if (service_->on_refusal && !socket_->has_ended()) {
    service_->on_refusal(refusal.status);
  }
  Headers headers{{"Content-Type", "text/plain; charset=utf-8"}};
  if (refusal.status == 503) {
    headers.emplace_back("Retry-After", "1");
  }
  reply(refusal.status, std::move(headers), refusal.reason + '\n');
}

std::string SocketExchange::head_text(int status, Headers headers) {
  headers.insert(headers.end(), added_headers_.begin(), added_headers_.end());
  if (const auto checked = check_headers(headers); !checked) {
    throw std::invalid_argument(checked.error().message);
  }
  // The rest of an unread body would be taken for the next request.
  keep_alive_ = keep_alive_ && parser_.is_done() && parser_.wants_keep_alive() && !service_->draining;
  if (!keep_alive_ || parser_.is_http_1_0()) {
    headers.emplace_back("Connection", keep_alive_ ? "keep-alive" : "close");
  }
  std::string text = fmt::format("HTTP/1.1 {} {}\r\n", status, reason_phrase(status));
  for (const auto& [name, value] : headers) {
    text.append(name).append(": ").append(value).append("\r\n");
  }
  return text.append("\r\n");
}

void SocketExchange::reply(int status, Headers headers, std::string body) {
  if (has_begun()) {
    return;
  }
  if (status != 204) {
    headers.emplace_back("Content-Length", std::to_string(body.size()));
  }
  std::string head = head_text(status, std::move(headers));
  if (status == 204 || request_.method == "HEAD") {
    body.clear();
  }
  if (body.size() < small_body) {
    head += std::exchange(body, {});
  }
  socket_->send(std::move(head));
  socket_->send(std::move(body));
  end();
}

void SocketExchange::begin(int status, Headers headers) {
  if (has_begun()) {
    return;
  }
  // HTTP/1.0 has no chunks, so closing is what ends the response.
  chunked_ = !parser_.is_http_1_0();
  keep_alive_ = chunked_;
  if (chunked_) {
    headers.emplace_back("Transfer-Encoding", "chunked");
  }
  socket_->send(head_text(status, std::move(headers)));
  stage_ = request_.method == "HEAD" ? Stage::ended : Stage::streaming;
}

void SocketExchange::write(std::string bytes) {
  if (stage_ != Stage::streaming || bytes.empty()) {
    return;
  }
  if (socket_->unsent() > service_->limits.unsent_bytes) {
    socket_->close();
  } else {
    socket_->send(chunked_ ? fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes) : std::move(bytes));
  }
}

bool SocketExchange::finish() {
  if (!has_begun()) {
    refuse({500, "internal error"});
  } else if (stage_ == Stage::streaming && chunked_) {
    socket_->send("0\r\n\r\n");
  }
  end();
  return keep_alive_;
}

void SocketExchange::end() {
  stage_ = Stage::ended;
  socket_->on_end(nullptr);
}

}  // namespace weir::transport::http
