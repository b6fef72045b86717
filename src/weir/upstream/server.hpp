// One server, as one caller sees it. It starts when first needed and again after a crash, speaks to hosts
// of either era, and never sends a request twice if it may have run.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "weir/upstream/connection.hpp"
#include "weir/upstream/listing.hpp"
#include "weir/upstream/parking.hpp"
#include "weir/upstream/watch.hpp"

namespace weir::upstream {

/// When a server may learn a host's roots.
enum class Roots { always, during_calls, never };

class Server final : public std::enable_shared_from_this<Server>, public Connection::Owner {
public:
  /// `client` is what a legacy server is told of its host, for as long as it runs.
  Server(async::Loop& loop, const config::Server& config, protocol::Client client, Audience& audience,
         Roots roots = Roots::always);

  const std::string& name() const { return config_.name; }
  const config::Server& config() const { return config_; }
  const protocol::Client& client() const { return client_; }
  const Listing& listing() const { return listing_; }
  /// Set once the listing has a greeting, or its tools; or once the server has failed.
  const async::Promise<bool>& greeted() const { return greeted_; }
  const async::Promise<bool>& listed() const { return listed_; }
  bool is_running() const { return connection_ != nullptr; }
  bool has_parked_calls() const { return !parking_.empty(); }

  /// Starts it in the background, unless it is running or starting.
  void start();
  /// Fills in what the server has not said yet, from an earlier run or with a failure.
  void assume(Listing listing);
  /// Asks the server for a list again, and keeps it in the listing.
  async::Task<> refresh(ListKind kind);

  /// A server that cannot answer gives `ErrorCode::server_unavailable`.
  async::Task<protocol::Reply> request(Request request, std::shared_ptr<Exchange> exchange);
  protocol::Reply unavailable(std::string_view cause) const;
  /// Dropped if it is not running, or if its era has no such notification.
  void notify(const Request& notification);
  async::Task<> set_log_level(protocol::Client client);
  async::Task<protocol::Reply> subscribe(std::string uri);
  async::Task<> unsubscribe(std::string uri);
  /// True if the server will announce the task's status, until `drop_task`.
  async::Task<bool> follow_task(std::string id);
  async::Task<> drop_task(std::string id);

  /// Nothing reaches the audience afterwards.
  async::Task<> close();

private:
  using Opened = Result<std::shared_ptr<Connection>>;

  void on_notification(const Request& notification) override;
  async::Task<protocol::Reply> on_question(Request question, Cancellation withdrawn) override;
  void on_expired(Connection& connection) override;
  void on_closed(Connection& connection) override;

  async::Promise<Opened> connect();
  async::Task<> open(async::Promise<Opened> opened);
  async::Task<Opened> open_in(protocol::Era era, bool only);
  async::Task<> fetch(ListKind kind);
  async::Task<> refresh_tools_soon();
  void on_changed();
  async::Task<protocol::Reply> send(Request request, std::shared_ptr<Exchange> exchange);
  async::Task<protocol::Reply> send_as_tool_needs(Request request, std::shared_ptr<Exchange> exchange);
  async::Task<protocol::Reply> send_with_roots_known(Request request, std::shared_ptr<Exchange> exchange);
  async::Task<> let_roots_arrive(async::Promise<bool> listed);
  json::Document definition_of(const Request& request) const;

  /// Null for a server that weir starts.
  const transport::Remote* remote() const { return std::get_if<transport::Remote>(&config_.endpoint); }
  async::Task<> retire(std::shared_ptr<Connection> connection);
  std::string login_token() const;
  void watch_for_login(std::string failed_token);
  json::Document without_bad_marks(const json::Document& tools) const;

  async::Loop& loop_;
  const config::Server& config_;
  protocol::Client client_;
  Audience* audience_;
  Roots roots_passed_;

  std::optional<async::Promise<Opened>> opening_;
  std::shared_ptr<Connection> connection_;
  /// The one that is being greeted.
  std::shared_ptr<Connection> newcomer_;
  /// Those whose sessions have expired, while they still have open requests.
  std::set<std::shared_ptr<Connection>> retired_;
  async::Timer login_watch_;
  std::string log_level_;

  Listing listing_;
  async::Promise<bool> greeted_;
  async::Promise<bool> listed_;
  /// For each list, the number of the latest fetch to start and to be kept: replies can overtake each other.
  std::map<std::string_view, std::pair<int, int>> fetches_;
  bool tools_are_stale_ = false;

  Parking parking_;
  Watch watch_;
  /// Exists once a legacy server has asked a modern host for its roots outside any call.
  std::optional<async::Promise<protocol::Reply>> roots_;
  bool roots_asked_in_vain_ = false;
  /// Exists once this run of the server has asked for roots that can be given at once.
  std::optional<async::Promise<bool>> roots_given_;
  /// Requests wait for it, or the one that started the server would overtake the host's roots.
  async::Promise<bool> settled_;
};

}  // namespace weir::upstream
