#include "weir/serve/sessions.hpp"

#include <algorithm>
#include <tuple>

#include "weir/base/system.hpp"
#include "weir/protocol/legacy.hpp"
#include "weir/serve/outlets.hpp"

namespace weir::serve {
namespace {

using gateway::Session;
using std::chrono::steady_clock;

constexpr std::size_t standing_stream = 0;
constexpr std::size_t max_ended_streams = 16;
constexpr auto ended_streams_last = std::chrono::minutes(5);

}  // namespace

LegacySession::LegacySession(gateway::Gateway& gateway, Session::Options session_options)
    : id(random_id(32)),
      options(std::move(session_options)),
      standing(std::make_shared<EventStream>(gateway.services().loop, standing_stream)),
      session(std::make_shared<Session>(gateway, options, std::make_shared<StreamOutlet>(standing))),
      loop_(gateway.services().loop),
      streams_{{standing_stream, standing}} {}

std::pair<std::size_t, std::shared_ptr<EventStream>> LegacySession::open_stream(
    const http::Incoming& request) {
  const bool primes = http::find_header(request.headers, version_header) >= "2025-11-25";
  ++last_stream_;
  return *streams_.emplace(last_stream_, std::make_shared<EventStream>(loop_, last_stream_, primes)).first;
}

void LegacySession::release_stream(std::size_t number) {
  last_used_ = steady_clock::now();
  if (streams_.at(number)->has_begun()) {
    ended_.emplace_back(number, last_used_);
  } else {
    streams_.erase(number);
  }
  forget_streams_ended_before({});
}

void LegacySession::forget_streams_ended_before(Time time) {
  while (ended_.size() > max_ended_streams || (!ended_.empty() && ended_.front().second < time)) {
    streams_.erase(ended_.front().first);
    ended_.pop_front();
  }
}

async::Task<> LegacySession::serve_stream(std::shared_ptr<http::Exchange> exchange) {
  const auto seen =
      EventId::parse(http::find_header(exchange->request().headers, "Last-Event-ID").value_or(""));
  const auto found = streams_.find(seen ? seen->stream : standing_stream);
  if (found == streams_.end()) {
    co_return exchange->reply(204);
  }
  const std::shared_ptr<EventStream> stream = found->second;
  co_await stream->resume(std::move(exchange), seen ? std::optional(seen->event) : std::nullopt);
  last_used_ = steady_clock::now();
}

void LegacySession::drain() {
  standing->end();
  session->drain();
}

Admitted<std::shared_ptr<LegacySession>> Sessions::open(const Session::Options& options) {
  const std::size_t limit = gateway_.services().config.serving.max_sessions;
  if (sessions_.size() >= limit && !make_room(options.caller)) {
    return refuse({503, fmt::format("More than the limit of {} sessions", limit), {{"Retry-After", "10"}}});
  }
  const auto opened = std::make_shared<LegacySession>(gateway_, options);
  return sessions_[opened->id] = opened;
}

/// Few hosts end their sessions, and the ones that they leave must not keep others out.
bool Sessions::make_room(const std::string& caller) {
  const auto spared = std::ranges::min_element(sessions_, {}, [&](const auto& entry) {
    return std::tuple(entry.second.use_count() > 1, entry.second->options.caller != caller,
                      entry.second->last_used());
  });
  if (spared->second.use_count() > 1) {
    return false;
  }
  end(spared->first);
  return true;
}

Admitted<std::shared_ptr<LegacySession>> Sessions::find(const http::Incoming& request,
                                                        const Session::Options& options) const {
  if (const auto version = http::find_header(request.headers, version_header);
      version && !protocol::legacy::known_revision(*version)) {
    return refuse({400, fmt::format("This {} is not supported", version_header)});
  }
  const auto id = http::find_header(request.headers, session_header);
  if (!id) {
    return refuse({400, fmt::format("{} is missing; send initialize first", session_header)});
  }
  const auto found = sessions_.find(*id);
  // Another caller's session looks like none at all.
  if (found == sessions_.end() || found->second->options != options) {
    return refuse({404, "No such session; send initialize again"});
  }
  return found->second;
}

void Sessions::end(const std::string& id) {
  if (const auto entry = sessions_.extract(id)) {
    entry.mapped()->session->close();
    entry.mapped()->drain();
  }
}

void Sessions::end_idle() {
  const auto now = steady_clock::now();
  for (auto next = sessions_.begin(); next != sessions_.end();) {
    const auto& [id, entry] = *next++;
    entry->forget_streams_ended_before(now - ended_streams_last);
    if (entry.use_count() == 1 && now - entry->last_used() > gateway_.services().config.serving.idle_limit) {
      end(id);
    }
  }
}

void Sessions::drain() {
  for (const auto& [id, entry] : std::map(sessions_)) {
    entry->drain();
  }
}

}  // namespace weir::serve
