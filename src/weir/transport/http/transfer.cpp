#include "weir/transport/http/transfer.hpp"

#include <system_error>
#include <utility>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/transport/arriving.hpp"
#include "weir/transport/http/sockets.hpp"

namespace weir::transport::http {
namespace {

Transfer& transfer_of(void* self) {
  return *static_cast<Transfer*>(self);
}

async::Task<> linger(async::Loop& loop, std::shared_ptr<Transfer> transfer) {
  const async::Timer limit = loop.after(std::chrono::seconds(1), [&transfer] { transfer->cancel(); });
  co_await transfer->read(true);
}

}  // namespace

Transfer::Transfer(async::Loop& loop, std::shared_ptr<Multi> multi, const ClientOptions& options,
                   const Request& request, Url url, const Headers& headers)
    : loop_(loop),
      multi_(std::move(multi)),
      url_(std::move(url)),
      max_bytes_(request.max_bytes),
      reach_(request.reach),
      repeatable_(request.repeatable),
      handle_(curl_easy_init()) {
  set_route(options);
  set_message(request, headers);
  set_callbacks();
  multi_->add(handle_, [this](CURLcode code) { on_end(code); });
}

Transfer::~Transfer() {
  multi_->remove(handle_);
  curl_easy_cleanup(handle_);
  curl_slist_free_all(header_lines_);
}

void Transfer::set_route(const ClientOptions& options) {
  set(CURLOPT_URL, url_.text.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(options.connect_timeout.count()));
  set(CURLOPT_TCP_KEEPALIVE, 1L);
  set(CURLOPT_NOSIGNAL, 1L);
  // Otherwise cancelling waits for a name lookup, and the loop with it.
  set(CURLOPT_QUICK_EXIT, 1L);
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  if (!options.proxy.empty()) {
    set(CURLOPT_PROXY, options.proxy.c_str());
    set(CURLOPT_NOPROXY, "");
  } else if (network_of_host(url_.host) == Network::this_machine) {
    set(CURLOPT_PROXY, "");
  }
  const std::string trusted =
      options.ca_file.empty() ? environment_variable("SSL_CERT_FILE").value_or("") : options.ca_file;
  if (!trusted.empty()) {
    set(CURLOPT_CAINFO, trusted.c_str());
    set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    set(CURLOPT_PROXY_CAINFO, trusted.c_str());
  }
}

void Transfer::set_message(const Request& request, const Headers& headers) {
  if (request.method == "POST" || !request.body.empty()) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
    set(CURLOPT_COPYPOSTFIELDS, request.body.c_str());
  }
  set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  set(CURLOPT_USERAGENT, "weir/" WEIR_VERSION);
  set(CURLOPT_ACCEPT_ENCODING, "");
  // To libcurl, "Name:" removes a header and "Name;" sends an empty one.
  header_lines_ = curl_slist_append(nullptr, "Expect:");
  for (const auto& [name, value] : headers) {
    const std::string line = value.empty() ? name + ';' : fmt::format("{}: {}", name, value);
    header_lines_ = curl_slist_append(header_lines_, line.c_str());
  }
  set(CURLOPT_HTTPHEADER, header_lines_);
}

void Transfer::set_callbacks() {
  set(CURLOPT_ERRORBUFFER, detail_.data());
  for (const CURLoption data :
       {CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_OPENSOCKETDATA, CURLOPT_PREREQDATA}) {
    set(data, this);
  }
  set<curl_write_callback>(CURLOPT_HEADERFUNCTION, [](char* line, std::size_t, std::size_t size, void* self) {
    return transfer_of(self).on_header({line, size}) ? size : 0;
  });
  set<curl_write_callback>(CURLOPT_WRITEFUNCTION, [](char* bytes, std::size_t, std::size_t size, void* self) {
    return transfer_of(self).on_body({bytes, size}) ? size : 0;
  });
  set<curl_opensocket_callback>(CURLOPT_OPENSOCKETFUNCTION, [](void* self, curlsocktype, curl_sockaddr* to) {
    return transfer_of(self).on_open_socket(*to);
  });
  set<curl_prereq_callback>(CURLOPT_PREREQFUNCTION, [](void* self, char* address, char*, int port, int) {
    return transfer_of(self).on_sending(address, port) ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
  });
}

bool Transfer::on_header(std::string_view line) {
  constexpr std::size_t max_headers = 500;
  if (has_head_) {
    return true;  // A trailer.
  }
  if (line.starts_with("HTTP/")) {
    head_.headers.clear();
  } else if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
    head_.headers.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
  } else if (trim(line).empty()) {
    long status = 0;
    curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
    head_.status = static_cast<int>(status);
    has_head_ = status >= 200;
    wake();
  }
  return head_.headers.size() <= max_headers || refuse(fmt::format("it sent over {} headers", max_headers));
}

bool Transfer::on_body(std::string_view bytes) {
  if (unread_.size() + bytes.size() > max_bytes_) {
    unread_ = {};
    return refuse(fmt::format("the response is larger than the limit of {} bytes", max_bytes_));
  }
  append_arriving(unread_, bytes, max_bytes_);
  wake();
  return true;
}

curl_socket_t Transfer::on_open_socket(const curl_sockaddr& address) {
  const auto numbers = in_numbers(address);
  if (!numbers) {
    return CURL_SOCKET_BAD;
  }
  if (network_behind(numbers->host.c_str(), numbers->port) > reach_) {
    refuse(std::string(out_of_reach));
    return CURL_SOCKET_BAD;
  }
  return open_kept_from_children(address);
}

bool Transfer::on_sending(const char* address, int port) {
  refusal_.clear();
  head_.network = network_behind(address, port);
  return !std::exchange(sent_, true) || repeatable_ || refuse("the connection closed with no answer");
}

void Transfer::on_end(CURLcode code) {
  outcome_ =
      code == CURLE_OK ? Result<>() : fail("the request to {} failed: {}", url_.origin(), explain(code));
  wake();
}

// A connection to another port than the URL's goes to a proxy, whose own address says nothing of the server.
Network Transfer::network_behind(const char* address, int port) const {
  const std::string_view text = address;
  return port == url_.port ? network_of_address(text.substr(0, text.find('%'))) : network_of_host(url_.host);
}

bool Transfer::refuse(std::string reason) {
  refusal_ = std::move(reason);
  return false;
}

std::string Transfer::explain(CURLcode code) {
  long cause = 0;
  curl_easy_getinfo(handle_, CURLINFO_OS_ERRNO, &cause);
  if (!refusal_.empty()) {
    return refusal_;
  }
  if (code == CURLE_COULDNT_CONNECT && cause != 0) {
    return fmt::format("{} ({})", curl_easy_strerror(code),
                       std::generic_category().message(static_cast<int>(cause)));
  }
  // Some of libcurl's details quote the URL or the proxy's, password and all.
  const std::string_view detail = detail_.data();
  if (detail.empty() || contains(detail, "://") || contains(detail, "@")) {
    return curl_easy_strerror(code);
  }
  return utf8::printable(detail);
}

// Readers run from the loop, never from inside libcurl, so they may start and cancel transfers.
void Transfer::wake() {
  if (change_) {
    loop_.post([change = *std::exchange(change_, std::nullopt)] { change.set(true); });
  }
}

async::Promise<bool> Transfer::next_change() {
  return change_.emplace();
}

async::Task<Result<>> Transfer::wait_for_head() {
  while (!has_head_ && !outcome_) {
    co_await next_change();
  }
  if (has_head_) {
    co_return Result<>();
  }
  co_return *outcome_ ? fail("{} closed the connection with no answer", url_.origin()) : *outcome_;
}

async::Task<Result<std::string>> Transfer::read(bool to_the_end) {
  while (!outcome_ && (to_the_end || unread_.empty())) {
    co_await next_change();
  }
  if (outcome_ && !*outcome_ && (to_the_end || unread_.empty())) {
    co_return fail(outcome_->error());
  }
  co_return std::exchange(unread_, {});
}

void Transfer::discard() {
  if (!outcome_) {
    loop_.spawn(linger(loop_, shared_from_this()));
  }
}

void Transfer::cancel() {
  multi_->remove(handle_);
  on_end(CURLE_ABORTED_BY_CALLBACK);
}

}  // namespace weir::transport::http
