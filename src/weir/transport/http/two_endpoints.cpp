#include "weir/transport/http/two_endpoints.hpp"

#include <utility>

#include "weir/base/log.hpp"
#include "weir/base/text.hpp"
#include "weir/transport/http/event_reader.hpp"

namespace weir::transport::http {
namespace {

using Kind = Failure::Kind;

constexpr std::chrono::seconds endpoint_deadline{15};

}  // namespace

TwoEndpoints::TwoEndpoints(async::Loop& loop, Endpoint& endpoint, Inbox& inbox)
    : loop_(loop), endpoint_(endpoint), inbox_(inbox) {}

async::Task<Attempt<>> TwoEndpoints::open() {
  const async::Promise<Attempt<>> opened;
  post_url_.clear();
  reading_.start(read(opened));
  const async::Timer deadline = loop_.after(endpoint_deadline, [opened] {
    opened.set(failure(Kind::rejected, "the server's event stream named no endpoint in time"));
  });
  const Attempt<> outcome = co_await opened;
  if (!outcome) {
    close();
  }
  co_return outcome;
}

async::Task<> TwoEndpoints::read(async::Promise<Attempt<>> opened) {
  // From the loop, since whoever waits may cancel this task.
  const auto report = [&](const Attempt<>& outcome) {
    loop_.post([opened, outcome] { opened.set(outcome); });
  };

  auto stream = co_await endpoint_.open(endpoint_.request("GET", {{"Accept", "text/event-stream"}}));
  if (!stream) {
    co_return report(tl::unexpected(stream.error()));
  }
  if (!is_event_stream(stream->head())) {
    const Response refusal = co_await read_refusal(std::move(*stream));
    co_return report(failure(Kind::rejected, endpoint_.describe(refusal) + ", not an event stream"));
  }
  EventReader reader(*stream);
  auto event = co_await reader.next();
  for (; event && *event; event = co_await reader.next()) {
    if ((*event)->type == "endpoint") {
      const auto accepted = accept_post_url(std::string(trim((*event)->data)));
      report(accepted ? Attempt<>() : failure(Kind::broken, accepted.error().message));
    } else if ((*event)->type == "message") {
      if (const auto received = co_await inbox_.receive(std::move((*event)->data), {}); !received) {
        log("{}: {}", endpoint_.remote().name, received.error().message);
      }
    }
  }
  const Error cause = event ? Error{"the server ended its event stream"} : event.error();
  if (is_open()) {
    inbox_.close(cause);
  }
  report(failure(Kind::rejected, cause.message));
}

Result<> TwoEndpoints::accept_post_url(const std::string& reference) {
  const auto base = Url::parse(endpoint_.remote().url);
  const auto url = base.and_then([&](const Url& from) { return from.resolve(reference); });
  if (!url) {
    return fail("the server named a bad endpoint: {}", url.error().message);
  }
  if (url->origin() != base->origin()) {
    return fail("the server named an endpoint at another origin, {}", url->origin());
  }
  post_url_ = url->text;
  return {};
}

async::Task<Attempt<>> TwoEndpoints::post(const Outgoing& message) {
  if (!is_open()) {
    co_return failure(Kind::session_expired, "there is no session with the server");
  }
  Request request = endpoint_.post(message, {});
  request.url = post_url_;
  auto stream = co_await endpoint_.open(std::move(request));
  if (!stream) {
    co_return tl::unexpected(stream.error());
  }
  if (stream->head().succeeded()) {
    stream->discard();
    co_return Attempt<>();
  }
  const Response refusal = co_await read_refusal(std::move(*stream));
  co_return failure(refusal.status == 404 ? Kind::session_expired : Kind::broken,
                    endpoint_.describe(refusal));
}

}  // namespace weir::transport::http
