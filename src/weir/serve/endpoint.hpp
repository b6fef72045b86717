// Streamable HTTP, in both eras, for callers that have been admitted.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "weir/serve/metrics.hpp"
#include "weir/serve/outlets.hpp"

namespace weir::serve {

class Endpoint {
public:
  Endpoint(gateway::Gateway& gateway, Metrics& metrics) : gateway_(gateway), metrics_(metrics) {}

  /// Ends when the response has.
  async::Task<Admitted<>> handle(std::shared_ptr<http::Exchange> exchange, gateway::Session::Options options);

  std::size_t sessions() const { return sessions_.size(); }
  void end_idle_sessions();
  /// Ends the streams that would stay open for ever, so that only real work holds up a drain.
  void end_streams();

private:
  struct LegacySession {
    gateway::Session::Options options;
    std::shared_ptr<StandingOutlet> standing = std::make_shared<StandingOutlet>();
    std::shared_ptr<gateway::Session> session;
    std::chrono::steady_clock::time_point last_used = std::chrono::steady_clock::now();
  };
  struct Post {
    std::shared_ptr<http::Exchange> exchange;
    gateway::Session::Options options;
    json::Document message;
  };

  async::Task<> post_modern(Post post);
  async::Task<Admitted<>> post_legacy(Post post);
  async::Task<Admitted<>> initialize(Post post);
  async::Task<bool> deliver(gateway::Session& session, const Post& post, std::shared_ptr<PostOutlet> outlet);
  Admitted<std::shared_ptr<LegacySession>> find_session(const http::Incoming& request,
                                                        const gateway::Session::Options& options);
  void end_session(const std::string& id);

  gateway::Gateway& gateway_;
  Metrics& metrics_;
  /// A session is in use while a request holds a copy of its pointer.
  std::map<std::string, std::shared_ptr<LegacySession>> sessions_;
  std::set<std::shared_ptr<gateway::Session>> listening_;
};

}  // namespace weir::serve
