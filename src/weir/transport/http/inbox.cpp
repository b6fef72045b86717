#include "weir/transport/http/inbox.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/json/loose.hpp"
#include "weir/transport/bad_line.hpp"
#include "weir/transport/parse_message.hpp"

namespace weir::transport::http {
namespace {

using Parsed = async::Promise<Result<json::Document>>;

// A task of its own, since the one that waits for it may be cancelled.
async::Task<> parse_on_worker(async::Loop& loop, std::shared_ptr<const std::string> text, Parsed parsed) {
  parsed.set(co_await loop.offload([&text] { return parse_message(text); }));
}

}  // namespace

Inbox::Inbox(async::Loop& loop, Channel::Listener& listener, std::function<bool(RequestId)> take)
    : loop_(loop), listener_(listener), take_(std::move(take)) {}

async::Task<Result<>> Inbox::receive(std::string text, std::optional<RequestId> during) {
  if (trim(text).empty()) {
    co_return Result<>();
  }
  const Parsed parsed;
  text.reserve(text.size() + json::padding);
  auto shared = std::make_shared<const std::string>(std::move(text));
  if (shared->size() < slow_message_bytes) {
    parsed.set(parse_message(shared));
  } else {
    loop_.spawn(parse_on_worker(loop_, shared, parsed));
  }
  const auto document = co_await parsed;
  if (!document) {
    const auto line = BadLine::of(*shared, "the server sent what is not JSON: " + document.error().message);
    // Its stream may stay open, so nothing else would end the request before its deadline.
    if (const auto id = line.answered_request()) {
      fail_request(*id, {.message = line.cause});
    }
    co_return fail("{}", line.cause);
  }
  if (!document->root().is_array()) {
    deliver(*document, during);
    co_return Result<>();
  }
  for (const json::Value message : document->root()) {
    deliver(document->part(message), during);
  }
  co_return Result<>();
}

void Inbox::deliver(json::Document message, std::optional<RequestId> during) {
  if (message["method"].is_string()) {
    later([this, message, during] { listener_.on_message(message, during); });
    return;
  }
  // Some servers turn a numeric id into a string.
  auto id = json::loose_integer(message["id"]);
  if (during && !(id && expects(*id)) && message["error"]["code"].is_number()) {
    id = during;
    message = json::Object().set("jsonrpc", "2.0").set("id", *id).set("error", message["error"]).document();
  }
  if (!id || !(message["result"] || message["error"]) || expected_.erase(*id) == 0) {
    return;
  }
  later([this, message, during, id = *id] {
    if (take_(id)) {
      listener_.on_message(message, during);
    }
  });
}

void Inbox::fail_request(RequestId id, Failure failure) {
  if (expected_.erase(id) == 0) {
    return;
  }
  later([this, id, failure = std::move(failure)] {
    if (take_(id)) {
      listener_.on_failure(id, failure);
    }
  });
}

void Inbox::close(const Error& cause) {
  later([this, cause] {
    silence();
    listener_.on_closed(cause);
  });
}

void Inbox::later(std::function<void()> work) {
  loop_.post([listening = std::weak_ptr(listening_), work = std::move(work)] {
    if (const auto flag = listening.lock(); flag && *flag) {
      work();
    }
  });
}

}  // namespace weir::transport::http
