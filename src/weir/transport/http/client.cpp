#include "weir/transport/http/client.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/transport/http/transfer.hpp"

namespace weir::transport::http {
namespace {

constexpr int max_redirects = 5;

/// 302 and 303 may mean that a POST has had its effect, so only a GET follows them.
bool is_redirect(int status, std::string_view method) {
  return status == 301 || status == 307 || status == 308 ||
         (method == "GET" && (status == 302 || status == 303));
}

/// Where a redirect leads, if it is safe to go there. Leaves in `headers` what may go along.
Result<Url> follow(const Url& from, const std::string& location, std::string_view method, Headers& headers) {
  auto to = from.resolve(location);
  if (!to) {
    return fail("{} sent a bad redirect: {}", from.origin(), to.error().message);
  }
  if (to->origin() == from.origin()) {
    return to;
  }
  if (method != "GET" || (from.secure && !to->secure)) {
    return fail("{} redirects to {}; use that address if you trust it", from.origin(), to->origin());
  }
  std::erase_if(headers, [](const auto& header) { return !equals_ignoring_case(header.first, "Accept"); });
  // Rebuilt from its parts, since a redirect may inherit the password in the first URL.
  return Url::parse(to->origin() + to->path + (to->query.empty() ? "" : "?") + to->query);
}

}  // namespace

const Head& Stream::head() const {
  return transfer_->head();
}

async::Task<Result<std::string>> Stream::read() {
  return transfer_->read(false);
}

async::Task<Result<std::string>> Stream::read_all() {
  return transfer_->read(true);
}

void Stream::discard() {
  std::exchange(transfer_, nullptr)->discard();
}

Client::Client(async::Loop& loop, ClientOptions options) : loop_(loop), options_(std::move(options)) {}

async::Task<Result<Stream>> Client::open(const Request& request) {
  Headers headers = request.headers;
  auto url = check_headers(headers).and_then([&] { return Url::parse(request.url); });
  for (int redirects = 0; url; ++redirects) {
    // Behind a proxy, the transfer never sees the address.
    if (network_of_address(url->host) > request.reach) {
      co_return fail("the request to {} failed: {}", url->origin(), out_of_reach);
    }
    if (!multi_) {
      multi_ = Multi::create(loop_);
    }
    const auto transfer = std::make_shared<Transfer>(loop_, multi_, options_, request, *url, headers);
    if (const auto arrived = co_await transfer->wait_for_head(); !arrived) {
      co_return fail(arrived.error());
    }
    const auto location = find_header(transfer->head().headers, "Location");
    if (!location || !is_redirect(transfer->head().status, request.method)) {
      co_return Stream(transfer);
    }
    if (redirects == max_redirects) {
      co_return fail("{} redirects more than {} times", url->origin(), max_redirects);
    }
    transfer->discard();
    url = follow(*url, *location, request.method, headers);
  }
  co_return fail(url.error());
}

async::Task<Result<Response>> Client::fetch(Request request) {
  auto stream = co_await open(request);
  if (!stream) {
    co_return fail(stream.error());
  }
  auto body = co_await stream->read_all();
  if (!body) {
    co_return fail(body.error());
  }
  co_return Response{stream->head(), std::move(*body)};
}

}  // namespace weir::transport::http
