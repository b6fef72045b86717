#include "weir/transport/http/streamable.hpp"

#include <algorithm>
#include <utility>

#include "weir/async/wait.hpp"
#include "weir/base/text.hpp"
#include "weir/protocol/client.hpp"
#include "weir/protocol/message.hpp"
#include "weir/transport/http/event_reader.hpp"
#include "weir/transport/http/mcp_headers.hpp"

namespace weir::transport::http {
namespace {

using namespace std::chrono_literals;
using Kind = Failure::Kind;

constexpr int max_failed_resumptions = 3;

async::Duration reconnection_delay(const StreamPosition& position, int failures) {
  const async::Duration asked = std::max<async::Duration>(position.retry.value_or(1s), 50ms);
  return std::max<async::Duration>(asked,
                                   std::min<async::Duration>(asked * (1 << std::min(failures, 10)), 30s));
}

/// The specification says 404, but many servers say 400 with these words.
bool has_lost_session(const Response& response, json::Value error) {
  constexpr int method_not_found = static_cast<int>(protocol::ErrorCode::method_not_found);
  const std::string said = to_lower(response.body);
  return (response.status == 404 && error["code"].integer() != method_not_found) ||
         (response.status == 400 && (contains(said, "session") || contains(said, "not initialized")));
}

bool is_passing(int status) {
  return status >= 500 || status == 408 || status == 429;
}

}  // namespace

bool is_modern(const Outgoing& message) {
  return message.protocol_version >= protocol::modern_revision;
}

Streamable::Streamable(async::Loop& loop, Endpoint& endpoint, Inbox& inbox)
    : loop_(loop), endpoint_(endpoint), inbox_(inbox) {}

Headers Streamable::session_headers() const {
  Headers headers;
  if (!version_.empty()) {
    headers.emplace_back("MCP-Protocol-Version", version_);
  }
  if (!session_.empty()) {
    headers.emplace_back("Mcp-Session-Id", session_);
  }
  return headers;
}

async::Task<Attempt<Stream>> Streamable::post(const Outgoing& message) {
  Headers headers;
  if (is_modern(message)) {
    headers = mirror_headers(message.method, message.params.root(), message.input_schema.root());
    headers.emplace_back("MCP-Protocol-Version", message.protocol_version);
  } else if (message.method == "initialize") {
    listening_.cancel();
  } else {
    version_ = message.protocol_version.empty() ? version_ : message.protocol_version;
    headers = session_headers();
  }
  headers.emplace_back("Accept", "application/json, text/event-stream");
  auto stream = co_await endpoint_.open(endpoint_.post(message, std::move(headers)));
  if (stream && stream->head().succeeded() && message.method == "initialize") {
    session_ = find_header(stream->head().headers, "Mcp-Session-Id").value_or("");
  }
  co_return stream;
}

Attempt<> Streamable::read_refused(const Outgoing& request, const Response& response) {
  const auto body = json::Document::parse(response.body).value_or(json::Document());
  const bool in_session = !session_.empty() && !is_modern(request) && request.method != "initialize";
  if (in_session && has_lost_session(response, body["error"])) {
    return failure(Kind::session_expired, "the session has expired: " + endpoint_.describe(response));
  }
  // A server that is busy or down says nothing of its era, whatever is in the body.
  const bool passing = is_passing(response.status);
  if (body["error"]["code"].is_number() &&
      (!passing || (body["id"].integer() == request.id && request.method != "server/discover"))) {
    inbox_.deliver(body, request.id);
    return {};
  }
  return failure(passing || response.status < 400 ? Kind::broken : Kind::rejected,
                 endpoint_.describe(response));
}

async::Task<Attempt<>> Streamable::read_reply(const Outgoing& request, Stream stream) {
  if (is_event_stream(stream.head())) {
    co_return co_await read_events(request, std::move(stream));
  }
  auto body = co_await stream.read_all();
  if (!body) {
    co_return failure(Kind::broken, body.error().message);
  }
  if (media_type(stream.head().headers) == "text/html") {
    co_return failure(Kind::broken, "the server answered with a web page; check the URL");
  }
  if (const auto received = co_await inbox_.receive(std::move(*body), request.id); !received) {
    co_return failure(Kind::broken, received.error().message);
  }
  if (inbox_.expects(*request.id)) {
    // Some legacy servers acknowledge a method that they do not know as if it were a notification.
    co_return failure(request.method == "server/discover" ? Kind::rejected : Kind::broken,
                      fmt::format("the server answered HTTP {} with no reply", stream.head().status));
  }
  co_return Attempt<>();
}

async::Task<Attempt<>> Streamable::read_events(const Outgoing& request, Stream stream) {
  StreamPosition position;
  auto pumped = co_await pump(std::move(stream), position, request.id);
  for (int failures = 0; inbox_.expects(*request.id);) {
    if (is_modern(request) || position.last_id.empty() || failures == max_failed_resumptions) {
      co_return failure(Kind::broken,
                        pumped ? "the response ended before the reply" : pumped.error().message);
    }
    co_await loop_.sleep(reconnection_delay(position, failures));
    auto resumed = co_await get(position);
    if (resumed) {
      failures = 0;
      pumped = co_await pump(std::move(*resumed), position, request.id);
    } else {
      failures = resumed.error().kind == Kind::broken ? failures + 1 : max_failed_resumptions;
      pumped = fail("the response broke off and could not be resumed: {}", resumed.error().message);
    }
  }
  co_return Attempt<>();
}

async::Task<Attempt<Stream>> Streamable::get(const StreamPosition& position) {
  Headers headers = session_headers();
  headers.emplace_back("Accept", "text/event-stream");
  if (!position.last_id.empty()) {
    headers.emplace_back("Last-Event-ID", position.last_id);
  }
  auto stream = co_await endpoint_.open(endpoint_.request("GET", std::move(headers)));
  if (!stream || is_event_stream(stream->head())) {
    co_return stream;
  }
  const Response refusal = co_await read_refusal(std::move(*stream));
  // With 409, the server has not yet noticed that the last stream is gone.
  const bool passing = (is_passing(refusal.status) && refusal.status != 501) || refusal.status == 409;
  co_return failure(passing ? Kind::broken : Kind::rejected, endpoint_.describe(refusal));
}

// After a message that cannot be read, the position is dropped: it may have been the reply.
async::Task<Result<>> Streamable::pump(Stream stream, StreamPosition& position,
                                       std::optional<RequestId> during) {
  EventReader reader(stream, position);
  Result<> unreadable;
  while (!during || inbox_.expects(*during)) {
    auto event = co_await reader.next();
    if (!event || !*event) {
      position = reader.overflowed() || !unreadable ? StreamPosition() : reader.position();
      co_return event ? unreadable : fail(event.error());
    }
    if ((*event)->type == "message") {
      const auto received = co_await inbox_.receive(std::move((*event)->data), during);
      unreadable = received ? unreadable : received;
    }
  }
  stream.discard();
  co_return Result<>();
}

// What a server sends while no stream is open is lost, so this waits; but not for long, since some servers
// hold back the headers until their first event.
async::Task<> Streamable::start_listening() {
  const async::Promise<bool> opened;
  listening_.start(listen(opened));
  co_await async::wait_for(loop_, opened, 500ms);
}

async::Task<> Streamable::listen(async::Promise<bool> opened) {
  StreamPosition position;
  for (int failures = 0;; ++failures) {
    auto stream = co_await get(position);
    loop_.post([opened] { opened.set(true); });
    if (stream) {
      const auto start = std::chrono::steady_clock::now();
      const std::string before = position.last_id;
      co_await pump(std::move(*stream), position, std::nullopt);
      // A stream that ends at once with nothing in it is no better than a failure.
      const bool useful = position.last_id != before || std::chrono::steady_clock::now() - start > 5s;
      failures = useful ? 0 : failures;
    } else if (stream.error().kind == Kind::rejected && std::exchange(position.last_id, {}).empty()) {
      co_return;
    }
    co_await loop_.sleep(reconnection_delay(position, failures));
  }
}

async::Task<> Streamable::end_session() {
  listening_.cancel();
  if (!session_.empty()) {
    co_await endpoint_.open(endpoint_.request("DELETE", session_headers()));
  }
}

}  // namespace weir::transport::http
