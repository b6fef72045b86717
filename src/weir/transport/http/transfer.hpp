// One request and its response, with no redirects. Internal to the HTTP client.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "weir/transport/http/client.hpp"
#include "weir/transport/http/multi.hpp"

namespace weir::transport::http {

class Transfer : public std::enable_shared_from_this<Transfer> {
public:
  /// Starts at once. `url` and `headers` stand in for the request's own, which a redirect changes.
  Transfer(async::Loop& loop, std::shared_ptr<Multi> multi, const ClientOptions& options,
           const Request& request, Url url, const Headers& headers);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer();

  async::Task<Result<>> wait_for_head();
  const Head& head() const { return head_; }
  async::Task<Result<std::string>> read(bool to_the_end);
  void discard();
  void cancel();

private:
  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle_, option, value);
  }
  void set_route(const ClientOptions& options);
  void set_message(const Request& request, const Headers& headers);
  void set_callbacks();

  bool on_header(std::string_view line);
  bool on_body(std::string_view bytes);
  curl_socket_t on_open_socket(const curl_sockaddr& address);
  bool on_sending(const char* address, int port);
  void on_end(CURLcode code);

  Network network_behind(const char* address, int port) const;
  /// Always false, which stops libcurl.
  bool refuse(std::string reason);
  std::string explain(CURLcode code);
  void wake();
  async::Promise<bool> next_change();

  async::Loop& loop_;
  std::shared_ptr<Multi> multi_;
  Url url_;
  std::size_t max_bytes_;
  Network reach_;
  bool repeatable_;
  CURL* handle_;
  curl_slist* header_lines_ = nullptr;
  std::array<char, CURL_ERROR_SIZE> detail_{};

  bool sent_ = false;
  bool has_head_ = false;
  Head head_;
  std::string unread_;
  std::string refusal_;
  std::optional<Result<>> outcome_;
  std::optional<async::Promise<bool>> change_;
};

}  // namespace weir::transport::http
