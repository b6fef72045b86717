// HTTP+SSE, the transport of 2024-11-05. One long GET carries everything from the server, and its first event
// names the URL that takes our messages.
#pragma once

#include <string>

#include "weir/async/job.hpp"
#include "weir/transport/http/endpoint.hpp"
#include "weir/transport/http/inbox.hpp"

namespace weir::transport::http {

class TwoEndpoints {
public:
  TwoEndpoints(async::Loop& loop, Endpoint& endpoint, Inbox& inbox);

  /// Starts a session, in place of any earlier one. If its stream ends, so does the channel.
  async::Task<Attempt<>> open();
  bool is_open() const { return !post_url_.empty(); }

  /// Ends when the server has taken the message. A reply comes through the inbox.
  async::Task<Attempt<>> post(const Outgoing& message);
  void close() { reading_.cancel(); }

private:
  async::Task<> read(async::Promise<Attempt<>> opened);
  Result<> accept_post_url(const std::string& reference);

  async::Loop& loop_;
  Endpoint& endpoint_;
  Inbox& inbox_;
  std::string post_url_;
  async::Job reading_;
};

}  // namespace weir::transport::http
