#include "weir/transport/http/endpoint.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"

namespace weir::transport::http {
namespace {

constexpr int max_renewals = 2;
constexpr std::chrono::seconds notice_deadline{15};

/// The parts of the configuration that may be credentials.
std::vector<std::string> secrets_of(const Remote& remote) {
  std::vector<std::string> secrets;
  secrets.reserve(remote.headers.size());
  for (const auto& [name, value] : remote.headers) {
    secrets.push_back(value.substr(value.find(' ') + 1));
  }
  if (const auto url = Url::parse(remote.url)) {
    secrets.push_back(url->path);
    for (const std::string_view field : split(url->query, '&')) {
      secrets.emplace_back(field.substr(field.find('=') + 1));
    }
  }
  return secrets;
}

/// A server may quote what it refuses.
std::string without(const std::vector<std::string>& secrets, std::string text) {
  constexpr std::size_t shortest_secret = 6;
  for (const std::string& secret : secrets) {
    while (secret.size() >= shortest_secret && contains(text, secret)) {
      text.replace(text.find(secret), secret.size(), "…");
    }
  }
  return text;
}

}  // namespace

tl::unexpected<Failure> failure(Failure::Kind kind, std::string message) {
  return tl::unexpected(Failure{kind, std::move(message)});
}

std::string Endpoint::describe(const Response& response) const {
  constexpr std::size_t max_read = 8192;
  std::string said;
  if (const auto body = json::Document::parse(response.body)) {
    for (const json::Value part :
         {(*body)["error"], (*body)["message"], (*body)["error_description"], (*body)["error"]["message"]}) {
      said = part.is_string() ? part.string() : said;
    }
  } else if (media_type(response.headers) != "text/html") {
    said = trim(response.body);
  }
  said = without(secrets_, std::string(utf8::prefix(said, max_read)));
  return fmt::format("the server answered HTTP {}{}{}", response.status, said.empty() ? "" : ": ",
                     excerpt(said));
}

async::Task<Response> read_refusal(Stream stream) {
  constexpr std::size_t enough = std::size_t{1} << 20U;
  Response response{stream.head()};
  while (response.body.size() < enough) {
    const auto bytes = co_await stream.read();
    if (!bytes || bytes->empty()) {
      break;
    }
    response.body += *bytes;
  }
  co_return response;
}

Endpoint::Endpoint(async::Loop& loop, Remote remote)
    : remote_(std::move(remote)),
      client_(loop, {.proxy = remote_.proxy, .ca_file = remote_.ca_file}),
      secrets_(secrets_of(remote_)) {
  if (!find_header(remote_.headers, "Authorization")) {
    authorizer_ = std::make_shared<oauth::Authorizer>(loop, remote_);
  }
  secrets_.emplace_back();
}

Request Endpoint::request(std::string method, Headers headers) const {
  Headers configured = remote_.headers;
  std::erase_if(configured, [&](const auto& header) { return find_header(headers, header.first); });
  headers.insert(headers.end(), configured.begin(), configured.end());
  return {.method = std::move(method),
          .url = remote_.url,
          .headers = std::move(headers),
          .timeout = {},
          .max_bytes = max_message_bytes};
}

Request Endpoint::post(const Outgoing& message, Headers headers) const {
  headers.emplace_back("Content-Type", "application/json");
  Request post = request("POST", std::move(headers));
  post.body = message.text;
  post.timeout = message.id ? async::Duration() : notice_deadline;
  post.repeatable = message.method != "tools/call";
  return post;
}

async::Task<Attempt<Stream>> Endpoint::open(Request request) {
  const std::size_t own_headers = request.headers.size();
  for (int renewals = 0;; ++renewals) {
    const std::string token = authorizer_ ? co_await authorizer_->token() : "";
    request.headers.resize(own_headers);
    if (!token.empty()) {
      request.headers.emplace_back("Authorization", "Bearer " + token);
      secrets_.back() = token;
    }
    auto stream = co_await client_.open(request);
    if (!stream) {
      co_return failure(Failure::Kind::broken, stream.error().message);
    }
    if (stream->head().status != 401 && stream->head().status != 403) {
      co_return std::move(*stream);
    }
    const Response refusal = co_await read_refusal(std::move(*stream));
    if (!authorizer_ || !oauth::asks_for_login(refusal)) {
      co_return failure(Failure::Kind::broken, describe(refusal) + "; check the credentials for this server");
    }
    if (auto last_word = co_await authorizer_->recover(refusal, token, renewals < max_renewals)) {
      co_return tl::unexpected(std::move(*last_word));
    }
  }
}

async::Task<> Endpoint::finish() {
  if (authorizer_) {
    co_await authorizer_->finish();
  }
}

}  // namespace weir::transport::http
