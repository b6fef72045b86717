#include "weir/gateway/local_host.hpp"

#include "weir/gateway/identity.hpp"
#include "weir/protocol/legacy.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;

class ReplyOutlet final : public Outlet {
public:
  void send(std::string /*message*/) override {}
  void finish(std::optional<Response> response) override {
    if (response) {
      reply.set(protocol::decode(json::Document::of(std::move(response->text)))->reply);
    }
  }

  async::Promise<Reply> reply;
};

}  // namespace

LocalHost::LocalHost(Gateway& gateway)
    : gateway_(gateway),
      caller_(local_caller(gateway.services().config)),
      session_(std::make_shared<Session>(
          gateway, Session::Options{.caller = caller_, .toolset = gateway.services().config.toolset},
          std::make_shared<ReplyOutlet>())) {}

async::Task<Reply> LocalHost::open() {
  Reply reply = co_await request("initialize", json::Object(protocol::legacy::initialize_params({}).root()));
  session_->receive(json::Document::of(protocol::encode_notification("notifications/initialized", {})),
                    std::make_shared<ReplyOutlet>());
  co_return reply;
}

async::Task<Reply> LocalHost::request(std::string method, json::Object params) {
  const auto outlet = std::make_shared<ReplyOutlet>();
  session_->receive(
      json::Document::of(protocol::encode_request(++last_id_, method, params.document().root())), outlet);
  co_return co_await outlet->reply;
}

async::Task<Fleet*> LocalHost::fleet() {
  Fleet& fleet = gateway_.tenant(caller_)->fleet_for({});
  co_await fleet.listed();
  co_return &fleet;
}

async::Task<catalog::Catalog> LocalHost::catalog() {
  co_return (co_await fleet())->catalog(configured_key(gateway_.services().config));
}

}  // namespace weir::gateway
