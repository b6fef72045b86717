// The edge towards one host: it turns messages of either era into requests, and gives each exactly one reply.
// A modern request uses nothing that the session remembers.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "weir/gateway/gateway.hpp"
#include "weir/gateway/subscriber.hpp"

namespace weir::gateway {

constexpr std::size_t max_open_requests = 1024;

class Session : public std::enable_shared_from_this<Session> {
public:
  struct Options {
    std::string caller;
    /// A key of the configuration's toolsets, or empty.
    std::string toolset;
    /// False where one endpoint serves many hosts, and must list the same to all.
    bool host_picks_catalog = true;

    bool operator==(const Options&) const = default;
  };

  /// `unsolicited` takes what a legacy host is sent outside any request.
  Session(Gateway& gateway, Options options, std::shared_ptr<Outlet> unsolicited);

  /// One message or a batch. `outlet` is finished exactly once, perhaps before this returns.
  void receive(const json::Document& document, const std::shared_ptr<Outlet>& outlet);

  /// The listed schema of the tool that a `tools/call` names, if it asks for arguments in HTTP headers.
  async::Task<json::Document> header_schema(protocol::Client client, json::Document params);

  /// Ends subscriptions and the server's open questions. The promise is set when no request is open.
  async::Promise<bool> drain();
  /// Cancels the open requests, for a host that has gone.
  void close();

private:
  void receive_one(const json::Document& document, const std::shared_ptr<Outlet>& outlet);
  void on_answer(json::Value id, const protocol::Reply& answer);
  void on_notification(const upstream::Request& notification);
  static async::Task<> serve(std::shared_ptr<Session> self, protocol::Message message,
                             std::shared_ptr<Outlet> outlet);
  tl::expected<std::shared_ptr<HostExchange>, protocol::Reply> admit(protocol::Message& message,
                                                                     const std::shared_ptr<Outlet>& outlet);
  async::Task<protocol::Reply> handle(const protocol::Message& message,
                                      const std::shared_ptr<HostExchange>& exchange);
  async::Task<protocol::Reply> route(const Context& context, const protocol::Message& message);
  async::Task<protocol::Reply> set_log_level(const Context& context, json::Value level);
  Context context_for(json::Value params, const std::shared_ptr<HostExchange>& exchange);

  Services& services_;
  std::shared_ptr<Tenant> tenant_;
  Options options_;
  /// By the JSON text of their ids.
  std::map<std::string, std::shared_ptr<HostExchange>> open_;
  bool is_draining_ = false;
  async::Promise<bool> drained_;

  /// The rest is a legacy host's: `subscriber_->client` is what it declared.
  std::shared_ptr<Questions> questions_ = std::make_shared<Questions>();
  std::shared_ptr<Subscriber> subscriber_;
  bool is_initialized_ = false;
  std::size_t listed_phase_ = 0;
};

/// An error for a message that could not be read, under its id if that is known.
Response refuse(std::string_view id, protocol::ErrorCode code, std::string_view message);

}  // namespace weir::gateway
