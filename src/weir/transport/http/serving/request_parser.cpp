#include "weir/transport/http/serving/request_parser.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

namespace weir::transport::http {
namespace {

namespace beast = boost::beast::http;
using boost::beast::error_code;
using boost::beast::string_view;

tl::unexpected<Refusal> refuse(int status, std::string reason) {
  return tl::unexpected(Refusal{status, std::move(reason)});
}

}  // namespace

class RequestParser::Beast final : public beast::basic_parser<true> {
public:
  Incoming head;
  std::string body;
  int version = 0;

private:
  void on_request_impl(beast::verb /*verb*/, string_view method, string_view target, int http_version,
                       error_code& /*error*/) override {
    head.method = method;
    head.target = target;
    version = http_version;
  }
  void on_field_impl(beast::field /*field*/, string_view name, string_view value,
                     error_code& /*error*/) override {
    // Trailers are dropped, since the headers have been checked by then.
    if (!is_header_done()) {
      head.headers.emplace_back(name, value);
    }
  }
  std::size_t on_body_impl(string_view bytes, error_code& /*error*/) override {
    body.append(bytes);
    return bytes.size();
  }
  std::size_t on_chunk_body_impl(std::uint64_t /*left*/, string_view bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }
  void on_response_impl(int /*status*/, string_view /*reason*/, int /*version*/,
                        error_code& /*error*/) override {}
  void on_header_impl(error_code& /*error*/) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>& /*length*/, error_code& /*error*/) override {}
  void on_chunk_header_impl(std::uint64_t /*size*/, string_view /*extensions*/,
                            error_code& /*error*/) override {}
  void on_finish_impl(error_code& /*error*/) override {}
};

RequestParser::RequestParser(const ServerLimits& limits)
    : limits_(limits), beast_(std::make_unique<Beast>()) {
  beast_->header_limit(static_cast<std::uint32_t>(limits.header_bytes));
  beast_->body_limit(limits.body_bytes);
}

RequestParser::~RequestParser() = default;

tl::expected<void, Refusal> RequestParser::feed(std::string& input) {
  error_code error;
  std::size_t taken = 0;
  while (!error && taken < input.size() && !is_done()) {
    taken += beast_->put(boost::asio::const_buffer(input.data() + taken, input.size() - taken), error);
  }
  input.erase(0, taken);
  const bool waiting = error == beast::error::need_more;
  if (error == beast::error::header_limit || (waiting && input.size() > limits_.header_bytes)) {
    return refuse(431,
                  fmt::format("the headers are larger than the limit of {} bytes", limits_.header_bytes));
  }
  if (error == beast::error::body_limit) {
    return refuse(413, fmt::format("the body is larger than the limit of {} bytes", limits_.body_bytes));
  }
  if (error && !waiting) {
    return refuse(400, "this is not a valid HTTP request: " + error.message());
  }
  // Beast would take such a body for the next request.
  if (has_head() && !beast_->chunked() && find_header(head().headers, "Transfer-Encoding")) {
    return refuse(501, "the only Transfer-Encoding that is understood is chunked");
  }
  return {};
}

bool RequestParser::has_head() const {
  return beast_->is_header_done();
}

bool RequestParser::is_done() const {
  return beast_->is_done();
}

bool RequestParser::wants_keep_alive() const {
  return beast_->keep_alive();
}

bool RequestParser::is_http_1_0() const {
  return beast_->version < 11;
}

Incoming& RequestParser::head() {
  return beast_->head;
}

std::string& RequestParser::body() {
  return beast_->body;
}

std::string_view reason_phrase(int status) {
  return beast::obsolete_reason(beast::int_to_status(status));
}

}  // namespace weir::transport::http
