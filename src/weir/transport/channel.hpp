// A connection to one server that carries JSON-RPC messages and knows nothing of their meaning.
// For the loop's thread only.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "weir/async/task.hpp"
#include "weir/base/result.hpp"
#include "weir/json/value.hpp"

namespace weir::transport {

constexpr std::size_t max_message_bytes = std::size_t{256} << 20U;

/// The id of a request that weir sent.
using RequestId = std::int64_t;

struct Outgoing {
  std::string text;
  /// Set for a request.
  std::optional<RequestId> id;
  /// The rest is what HTTP repeats in headers.
  std::string method;
  json::Document params;
  /// Empty for `initialize`.
  std::string protocol_version;
  /// For `tools/call`: the tool's original schema, whose `x-mcp-header` marks name more headers.
  json::Document input_schema;
};

/// Why a request will get no reply.
struct Failure {
  enum class Kind {
    /// The server turned it away with no JSON-RPC reply (HTTP 4xx): it may speak another era.
    rejected,
    /// The server no longer knows the session. The request did not run, so it may be sent again.
    session_expired,
    /// The message names the command to run.
    login_needed,
    /// Anything else. The request may have run.
    broken,
  };
  Kind kind = Kind::broken;
  std::string message;
};

class Channel {
public:
  /// Never called from inside a call of the Channel, nor after `close` or `on_closed`.
  class Listener {
  public:
    virtual ~Listener() = default;
    /// `during` is the request on whose response stream the message came, where the transport can tell.
    virtual void on_message(json::Document message, std::optional<RequestId> during) = 0;
    virtual void on_failure(RequestId id, Failure failure) = 0;
    /// Every open request has failed, and the channel is of no more use.
    virtual void on_closed(Error cause) = 0;
  };

  virtual ~Channel() = default;

  virtual void send(Outgoing message) = 0;
  /// Stops waiting for a reply. True if that alone cancels the request, as on modern HTTP.
  virtual bool abandon(RequestId id) = 0;
  /// Ends the session or the process, within a few seconds.
  virtual async::Task<> close() = 0;
};

}  // namespace weir::transport
