// Streamable HTTP, in both eras, for callers that have been admitted.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "weir/serve/metrics.hpp"
#include "weir/serve/outlets.hpp"
#include "weir/serve/sessions.hpp"

namespace weir::serve {

class Endpoint {
public:
  Endpoint(gateway::Gateway& gateway, Metrics& metrics)
      : gateway_(gateway), metrics_(metrics), sessions_(gateway) {}

  /// Ends when the response has.
  async::Task<Admitted<>> handle(std::shared_ptr<http::Exchange> exchange, gateway::Session::Options options);

  Sessions& sessions() { return sessions_; }
  /// Ends the streams that would stay open for ever, so that only real work holds up a drain.
  void end_streams();

private:
  struct Post {
    std::shared_ptr<http::Exchange> exchange;
    gateway::Session::Options options;
    json::Document message;
  };

  async::Task<> post_modern(Post post);
  async::Task<Admitted<>> post_legacy(Post post);
  async::Task<bool> deliver(gateway::Session& session, const Post& post, std::shared_ptr<PostOutlet> outlet);

  gateway::Gateway& gateway_;
  Metrics& metrics_;
  Sessions sessions_;
  std::set<std::shared_ptr<gateway::Session>> listening_;
};

}  // namespace weir::serve
