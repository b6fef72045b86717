// The sessions of legacy hosts, which live in one process.
#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <string>

#include "weir/serve/event_stream.hpp"

namespace weir::serve {

constexpr std::string_view session_header = "Mcp-Session-Id";
constexpr std::string_view version_header = "MCP-Protocol-Version";

/// It is in use while a request holds a copy of its pointer.
class LegacySession {
public:
  using Time = std::chrono::steady_clock::time_point;

  LegacySession(gateway::Gateway& gateway, gateway::Session::Options session_options);

  /// A stream for one POST, which a GET can resume until a while after it is released.
  std::pair<std::size_t, std::shared_ptr<EventStream>> open_stream(const http::Incoming& request);
  void release_stream(std::size_t number);
  void forget_streams_ended_before(Time time);

  /// Serves a GET: the messages outside any request, or the rest of the stream that it names.
  async::Task<> serve_stream(std::shared_ptr<http::Exchange> exchange);
  /// Leaves only open requests running.
  void drain();

  Time last_used() const { return last_used_; }

  const std::string id;
  const gateway::Session::Options options;
  const std::shared_ptr<EventStream> standing;
  const std::shared_ptr<gateway::Session> session;

private:
  async::Loop& loop_;
  Time last_used_ = std::chrono::steady_clock::now();
  std::map<std::size_t, std::shared_ptr<EventStream>> streams_;
  std::size_t last_stream_ = 0;
  /// Oldest first.
  std::deque<std::pair<std::size_t, Time>> ended_;
};

class Sessions {
public:
  explicit Sessions(gateway::Gateway& gateway) : gateway_(gateway) {}

  std::size_t size() const { return sessions_.size(); }

  Admitted<std::shared_ptr<LegacySession>> open(const gateway::Session::Options& options);
  Admitted<std::shared_ptr<LegacySession>> find(const http::Incoming& request,
                                                const gateway::Session::Options& options) const;
  void end(const std::string& id);
  void end_idle();
  void drain();

private:
  bool make_room(const std::string& caller);

  gateway::Gateway& gateway_;
  std::map<std::string, std::shared_ptr<LegacySession>> sessions_;
};

}  // namespace weir::serve
