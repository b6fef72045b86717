#include "weir/eval/endpoint.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "weir/async/wait.hpp"
#include "weir/base/utf8.hpp"
#include "weir/transport/http/client.hpp"

namespace weir::eval {
namespace {

namespace http = transport::http;

constexpr int max_retries = 5;
constexpr std::chrono::seconds longest_pause(60);
constexpr std::chrono::minutes turn_timeout(5);

bool is_passing(int status) {
  return status == 429 || status >= 500;
}

std::chrono::seconds pause_before_retry(const http::Response& response, int retries) {
  const auto asked = json::Document::parse(http::find_header(response.headers, "retry-after").value_or(""));
  const std::chrono::seconds pause((asked ? asked->root().integer() : std::nullopt).value_or(1 << retries));
  return std::clamp(pause, std::chrono::seconds(0), longest_pause);
}

/// The start of what the endpoint said, without the key.
std::string complaint_of(const http::Response& response, const std::string& key) {
  constexpr std::size_t shown_bytes = 300;
  const auto body = json::Document::parse(response.body);
  std::string text =
      body && (*body)["error"]["message"] ? (*body)["error"]["message"].string() : response.body;
  text.resize(std::min(text.size(), shown_bytes + key.size()));
  for (auto at = text.find(key); !key.empty() && at != std::string::npos;
       at = text.find(key, at + key.size())) {
    text.replace(at, key.size(), key.size(), '*');
  }
  return utf8::printable(utf8::prefix(text, shown_bytes));
}

class Examiner {
public:
  Examiner(async::Loop& loop, const Endpoint& endpoint, std::string url, Trial& trial)
      : loop_(loop), client_(loop), endpoint_(endpoint), url_(std::move(url)), trial_(trial) {}

  async::Task<Result<>> run() {
    std::vector<async::Task<>> workers;
    std::generate_n(std::back_inserter(workers), std::min(endpoint_.jobs, trial_.attempts.size()),
                    [this] { return work(); });
    co_await async::start_all(loop_, std::move(workers));
    co_return outcome_;
  }

private:
  async::Task<> work() {
    while (outcome_ && next_ < trial_.attempts.size()) {
      Attempt& attempt = trial_.attempts[next_++];
      if (const Result<> asked = co_await converse(attempt); !asked && outcome_) {
        outcome_ = fail("asking line {} with the {} catalog: {}", attempt.of().line, trial_.listing->label(),
                        asked.error().message);
      }
    }
  }

  async::Task<Result<>> converse(Attempt& attempt) {
    const Dialect& dialect = *endpoint_.dialect;
    std::vector<std::string> messages{message("user", attempt.of().request)};
    while (true) {
      const auto reply =
          co_await post(dialect.request(*trial_.listing, messages).set("model", endpoint_.model).text());
      const auto turn = reply.and_then([&](const json::Document& body) { return dialect.read(body); });
      if (!turn) {
        co_return fail(turn.error());
      }
      attempt.take_turn(turn->calls);
      if (attempt.is_over()) {
        co_return Result<>();
      }
      messages.push_back(turn->message);
      std::ranges::move(dialect.results(*turn, attempt.lookups().last(turn->calls.size())),
                        std::back_inserter(messages));
    }
  }

  async::Task<Result<json::Document>> post(std::string body) {
    http::Request request{.method = "POST",
                          .url = url_,
                          .headers = endpoint_.dialect->headers(endpoint_.key),
                          .body = std::move(body),
                          .timeout = turn_timeout};
    request.headers.emplace_back("Content-Type", "application/json");
    auto response = co_await client_.fetch(request);
    for (int retries = 0; response && is_passing(response->status) && retries < max_retries; ++retries) {
      co_await loop_.sleep(pause_before_retry(*response, retries));
      response = co_await client_.fetch(request);
    }
    if (!response) {
      co_return fail(response.error());
    }
    auto reply = json::Document::parse(response->body);
    if (!response->succeeded() || !reply) {
      co_return fail("the endpoint answered HTTP {}: {}", response->status,
                     complaint_of(*response, endpoint_.key));
    }
    co_return reply;
  }

  async::Loop& loop_;
  http::Client client_;
  const Endpoint& endpoint_;
  std::string url_;
  Trial& trial_;
  std::size_t next_ = 0;
  Result<> outcome_;
};

}  // namespace

Result<std::string> url_of(const Endpoint& endpoint) {
  const Result<http::Url> base = http::Url::parse(endpoint.url);
  if (!base) {
    return fail("--endpoint: {}", base.error().message);
  }
  if (!endpoint.key.empty() && !base->secure &&
      http::network_of_host(base->host) != http::Network::this_machine) {
    return fail("the key is not sent to {} in the clear; use https", base->origin());
  }
  std::string_view path = base->path;
  path.remove_suffix(path.ends_with('/') ? 1 : 0);
  const std::string_view suffix = endpoint.dialect->path();
  return fmt::format("{}{}{}{}{}", base->origin(), path, path.ends_with(suffix) ? "" : suffix,
                     base->query.empty() ? "" : "?", base->query);
}

async::Task<Result<>> ask_model(async::Loop& loop, const Endpoint& endpoint, Trial& trial) {
  Result<std::string> url = url_of(endpoint);
  if (!url) {
    co_return fail(url.error());
  }
  Examiner examiner(loop, endpoint, std::move(*url), trial);
  co_return co_await examiner.run();
}

}  // namespace weir::eval
