// A host inside this process, for the commands that look at the gateway as a model would.
#pragma once

#include <memory>
#include <string>

#include "weir/gateway/session.hpp"

namespace weir::gateway {

class LocalHost {
public:
  explicit LocalHost(Gateway& gateway);

  /// Sends `initialize`, and gives its reply.
  async::Task<protocol::Reply> open();
  async::Task<protocol::Reply> request(std::string method, json::Object params = {});

  /// The servers, once each has a listing or has failed.
  async::Task<Fleet*> fleet();
  /// The catalog that the configured host would get.
  async::Task<catalog::Catalog> catalog();

private:
  Gateway& gateway_;
  std::string caller_;
  std::shared_ptr<Session> session_;
  std::int64_t last_id_ = 0;
};

}  // namespace weir::gateway
