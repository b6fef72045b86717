// Streamable HTTP. Each message is one POST. Before 2026-07-28 there may also be a session, a stream for the
// server's own messages, and resumption of a response that breaks off.
#pragma once

#include <optional>
#include <string>

#include "weir/async/job.hpp"
#include "weir/transport/http/endpoint.hpp"
#include "weir/transport/http/inbox.hpp"
#include "weir/transport/http/sse.hpp"

namespace weir::transport::http {

bool is_modern(const Outgoing& message);

class Streamable {
public:
  Streamable(async::Loop& loop, Endpoint& endpoint, Inbox& inbox);

  async::Task<Attempt<Stream>> post(const Outgoing& message);
  /// Reads the response to a request, until the reply is in the inbox.
  async::Task<Attempt<>> read_reply(const Outgoing& request, Stream stream);
  /// What a response other than 2xx means for a request: a reply in the inbox, or a failure.
  Attempt<> read_refused(const Outgoing& request, const Response& response);

  /// Opens the stream for the server's own messages, and keeps it open.
  async::Task<> start_listening();
  async::Task<> end_session();

private:
  Headers session_headers() const;
  async::Task<Attempt<Stream>> get(const StreamPosition& position);
  async::Task<Result<>> pump(Stream stream, StreamPosition& position, std::optional<RequestId> during);
  async::Task<Attempt<>> read_events(const Outgoing& request, Stream stream);
  async::Task<> listen(async::Promise<bool> opened);

  async::Loop& loop_;
  Endpoint& endpoint_;
  Inbox& inbox_;
  std::string session_;
  std::string version_;
  async::Job listening_;
};

}  // namespace weir::transport::http
