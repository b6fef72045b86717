#include "weir/transport/http/serving/socket.hpp"

#include <array>
#include <deque>
#include <optional>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "weir/async/wait.hpp"
#include "weir/transport/http/sockets.hpp"

namespace weir::transport::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Waiter = std::optional<async::Promise<bool>>;

void wake(Waiter& waiter, bool value) {
  if (waiter) {
    std::exchange(waiter, std::nullopt)->set(value);
  }
}

class TcpSocket final : public Socket, public std::enable_shared_from_this<TcpSocket> {
public:
  TcpSocket(async::Loop& loop, tcp::socket socket, async::Duration stall_time)
      : loop_(loop), socket_(std::move(socket)), stall_time_(stall_time) {
    error_code ignored;
    peer_ = socket_.remote_endpoint(ignored).address().to_string();
    ignored = socket_.set_option(tcp::no_delay(true), ignored);
    ignored = socket_.set_option(tcp::socket::keep_alive(true), ignored);
    keep_from_children(socket_.native_handle());
  }

  const std::string& peer() const override { return peer_; }
  std::string& input() override { return input_; }
  bool has_ended() const override { return ended_; }
  void on_end(std::function<void()> callback) override {
    on_end_ = std::move(callback);
    if (on_end_ && input_.size() < read_ahead) {
      read();
    }
  }
  std::size_t unsent() const override { return unsent_; }

  async::Task<bool> receive(async::Duration limit) override {
    if (ended_) {
      co_return false;
    }
    read();
    co_return (co_await async::wait_for(loop_, reader_.emplace(), limit)).value_or(false);
  }

  void send(std::string bytes) override {
    if (bytes.empty() || !socket_.is_open()) {
      return;
    }
    const bool idle = output_.empty();
    unsent_ += bytes.size();
    output_.push_back(std::move(bytes));
    if (idle) {
      write();
    }
  }

  async::Task<> flush() override {
    if (!output_.empty()) {
      co_await flusher_.emplace();
    }
  }

  void stop_sending() override {
    error_code ignored;
    ignored = socket_.shutdown(tcp::socket::shutdown_send, ignored);
  }

  void close() override {
    error_code ignored;
    ignored = socket_.close(ignored);
    loop_.post([self = shared_from_this()] { self->end(); });
  }

private:
  static constexpr std::size_t read_ahead = std::size_t{256} << 10U;

  void read() {
    if (std::exchange(reading_, true)) {
      return;
    }
    socket_.async_read_some(
        asio::buffer(buffer_),
        [self = shared_from_this()](error_code error, std::size_t size) { self->on_read(error, size); });
  }

  void on_read(error_code error, std::size_t size) {
    reading_ = false;
    if (error) {
      end();
      return;
    }
    input_.append(buffer_.data(), size);
    if (input_.size() < read_ahead) {
      read();
    }
    wake(reader_, true);
  }

  void end() {
    ended_ = true;
    if (on_end_) {
      std::exchange(on_end_, nullptr)();
    }
    wake(reader_, false);
  }

  void write() {
    stall_ = loop_.after(stall_time_, [this] { close(); });
    socket_.async_write_some(
        asio::buffer(std::as_const(output_.front())) + written_,
        [self = shared_from_this()](error_code error, std::size_t size) { self->on_written(error, size); });
  }

  void on_written(error_code error, std::size_t size) {
    unsent_ -= size;
    written_ += size;
    if (error) {
      output_.clear();
      close();
    } else if (written_ == output_.front().size()) {
      output_.pop_front();
      written_ = 0;
    }
    if (!output_.empty()) {
      write();
      return;
    }
    stall_ = {};
    wake(flusher_, true);
  }

  async::Loop& loop_;
  tcp::socket socket_;
  async::Duration stall_time_;
  std::string peer_;
  std::function<void()> on_end_;
  bool ended_ = false;

  std::array<char, std::size_t{16} << 10U> buffer_{};
  std::string input_;
  bool reading_ = false;
  Waiter reader_;

  std::deque<std::string> output_;
  /// Of the first piece.
  std::size_t written_ = 0;
  std::size_t unsent_ = 0;
  async::Timer stall_;
  Waiter flusher_;
};

class TcpAcceptor final : public Acceptor, public std::enable_shared_from_this<TcpAcceptor> {
public:
  TcpAcceptor(async::Loop& loop, const tcp::endpoint& endpoint, async::Duration stall_time,
              OnSocket on_socket)
      : loop_(loop),
        acceptor_(loop.context(), endpoint),
        stall_time_(stall_time),
        on_socket_(std::move(on_socket)) {
    keep_from_children(acceptor_.native_handle());
  }

  std::string address() const override { return acceptor_.local_endpoint().address().to_string(); }
  std::uint16_t port() const override { return acceptor_.local_endpoint().port(); }

  void accept() {
    acceptor_.async_accept([weak = weak_from_this()](error_code error, tcp::socket socket) {
      if (const auto self = weak.lock()) {
        self->on_accepted(error, std::move(socket));
      }
    });
  }

private:
  void on_accepted(error_code error, tcp::socket socket) {
    if (error) {
      // Most likely no descriptor is free. Clients wait in the backlog until one is.
      pause_ = loop_.after(std::chrono::milliseconds(100), [this] { accept(); });
      return;
    }
    accept();
    on_socket_(std::make_shared<TcpSocket>(loop_, std::move(socket), stall_time_));
  }

  async::Loop& loop_;
  tcp::acceptor acceptor_;
  async::Duration stall_time_;
  OnSocket on_socket_;
  async::Timer pause_;
};

/// Clients that try only one of a name's addresses try the IPv4 one.
tcp::endpoint resolve(async::Loop& loop, const std::string& host, std::uint16_t port) {
  const auto found =
      tcp::resolver(loop.context()).resolve(host, std::to_string(port), tcp::resolver::numeric_service);
  for (const auto& entry : found) {
    if (entry.endpoint().address().is_v4()) {
      return entry.endpoint();
    }
  }
  return found.begin()->endpoint();
}

}  // namespace

Result<std::shared_ptr<Acceptor>> Acceptor::open(async::Loop& loop, const std::string& host,
                                                 std::uint16_t port, async::Duration stall_time,
                                                 OnSocket on_socket) {
  try {
    auto acceptor =
        std::make_shared<TcpAcceptor>(loop, resolve(loop, host, port), stall_time, std::move(on_socket));
    acceptor->accept();
    return acceptor;
  } catch (const boost::system::system_error& error) {
    return fail("cannot listen on {} port {}: {}", host, port, error.code().message());
  }
}

}  // namespace weir::transport::http
