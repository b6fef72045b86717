// One request and its response on a socket: the limits on reading it, and the framing of the response.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "weir/transport/http/server.hpp"
#include "weir/transport/http/serving/request_parser.hpp"
#include "weir/transport/http/serving/socket.hpp"

namespace weir::transport::http {

/// What the exchanges of one server share.
struct Service {
  ServerLimits limits;
  std::size_t arriving_bytes = 0;
  bool draining = false;
  std::function<void(int)> on_refusal;
};

class SocketExchange final : public Exchange {
public:
  SocketExchange(std::shared_ptr<Socket> socket, std::shared_ptr<Service> service);

  /// False if there is no request to handle. The client has then had any refusal that it is due.
  async::Task<bool> read_head();
  void refuse(const Refusal& refusal);
  /// Ends the response. True if the connection can carry another request.
  bool finish();

  const Incoming& request() const override { return request_; }
  async::Task<Result<std::string>> read_body() override;
  void add_header(std::string name, std::string value) override {
    added_headers_.emplace_back(std::move(name), std::move(value));
  }
  void reply(int status, Headers headers, std::string body) override;
  void begin(int status, Headers headers) override;
  void write(std::string bytes) override;
  bool is_congested() const override { return socket_->unsent() > service_->limits.unsent_bytes / 64; }
  bool has_begun() const override { return stage_ != Stage::reading; }
  async::Promise<bool> disconnected() const override { return disconnected_; }

private:
  enum class Stage { reading, streaming, ended };

  async::Task<tl::expected<void, Refusal>> receive_body();
  std::string head_text(int status, Headers headers);
  void watch_client();
  void end();

  std::shared_ptr<Socket> socket_;
  std::shared_ptr<Service> service_;
  RequestParser parser_;
  Incoming request_;
  Headers added_headers_;
  Stage stage_ = Stage::reading;
  bool keep_alive_ = true;
  bool chunked_ = false;
  async::Promise<bool> disconnected_;
};

}  // namespace weir::transport::http
