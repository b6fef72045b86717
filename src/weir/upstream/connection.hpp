// JSON-RPC with one server process or session. Requests go out under weir's own ids, which double as
// progress tokens, so that hosts' ids never meet. Every request gets exactly one answer.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "weir/async/loop.hpp"
#include "weir/config/config.hpp"
#include "weir/transport/channel.hpp"
#include "weir/upstream/exchange.hpp"

namespace weir::upstream {

using Answer = tl::expected<protocol::Reply, transport::Failure>;

class Connection final : public std::enable_shared_from_this<Connection>,
                         public transport::Channel::Listener {
public:
  class Owner {
  public:
    virtual ~Owner() = default;
    /// A notification that belongs to no open request.
    virtual void on_notification(const Request& notification) = 0;
    /// A request that no open exchange can take.
    virtual async::Task<protocol::Reply> on_question(Request question, Cancellation withdrawn) = 0;
    /// The server has forgotten the session. Comes before the request that found this out fails.
    virtual void on_expired(Connection& connection) = 0;
    /// Comes before the open requests fail, so that the next one starts afresh.
    virtual void on_closed(Connection& connection) = 0;
  };

  struct Options {
    /// Empty for the one that was agreed.
    std::optional<std::string_view> revision;
    /// Empty for the server's configured timeout.
    std::optional<async::Duration> deadline;
    json::Document input_schema;
  };

  static Result<std::shared_ptr<Connection>> open(async::Loop& loop, const config::Server& server,
                                                  Owner& owner);
  Connection(async::Loop& loop, const config::Server& server, Owner& owner);

  /// Ends the handshake.
  void agree(std::string_view revision) { revision_ = revision; }
  protocol::Era era() const { return protocol::Client{.revision = revision_}.era(); }

  async::Promise<Answer> request(Request request, std::shared_ptr<Exchange> exchange, Options options);
  void notify(const Request& notification);

  /// Set when no request is open.
  async::Promise<bool> drained();
  bool is_closed() const { return closure_.has_value(); }
  /// Fails the open requests and ends the server. Let go of a connection only through this, since it may
  /// be in the middle of delivering a message.
  static async::Task<> close(std::shared_ptr<Connection> connection);

private:
  struct Pending {
    async::Promise<Answer> answer;
    std::shared_ptr<Exchange> exchange;
    async::Timer deadline;
    bool is_handshake = false;
  };

  void on_message(json::Document document, std::optional<transport::RequestId> during) override;
  void on_failure(transport::RequestId id, transport::Failure failure) override;
  void on_closed(Error cause) override;

  void on_notification(const Request& notification, std::optional<transport::RequestId> during);
  static async::Task<> answer(std::shared_ptr<Connection> self, protocol::Message question,
                              std::shared_ptr<Exchange> exchange);
  std::shared_ptr<Exchange> attribute(std::optional<transport::RequestId> during,
                                      bool (Exchange::*takes)() const) const;
  void give_up(transport::RequestId id, const std::string& reason, Answer answer);
  void settle(transport::RequestId id, Answer answer);
  void fail_all(std::string cause);

  async::Loop& loop_;
  const config::Server& server_;
  Owner& owner_;
  std::unique_ptr<transport::Channel> channel_;
  std::string_view revision_;
  transport::RequestId last_id_ = 0;
  std::map<transport::RequestId, Pending> pending_;
  /// The server's own open requests, by the JSON text of their ids.
  std::map<std::string, Cancellation> questions_;
  std::optional<std::string> closure_;
  std::optional<async::Promise<bool>> drained_;
};

}  // namespace weir::upstream
