#include "weir/gateway/host_exchange.hpp"

namespace weir::gateway {

using protocol::Reply;

HostExchange::HostExchange(protocol::Client declared, std::shared_ptr<Outlet> outlet,
                           std::shared_ptr<Questions> questions, json::Document progress_token)
    : Exchange(std::move(declared)),
      outlet_(std::move(outlet)),
      questions_(std::move(questions)),
      progress_token_(std::move(progress_token)) {}

void HostExchange::notify(const upstream::Request& notification) {
  if (notification.method == "notifications/progress") {
    // One request of the host may be several to the server, and progress must only grow.
    const auto progress = notification.params["progress"].number();
    if (progress_token_.root() && progress >= last_progress_) {
      last_progress_ = progress;
      send(notification.method,
           json::Object(notification.params.root()).set("progressToken", progress_token_).document());
    }
  } else if (notification.method != "notifications/message" ||
             client.wants_log(notification.params["level"])) {
    send(notification.method, notification.params);
  }
}

async::Task<Reply> HostExchange::ask(upstream::Request question, upstream::Cancellation withdrawn) {
  const auto questions = questions_;
  const Reply refused = refusal(question);
  if (!questions || !client.can_answer(question.method, question.params.root()) ||
      !co_await questions->host_is_ready) {
    co_return refused;
  }
  const std::int64_t id = ++questions->last_id;
  const async::Promise<Reply> answer = questions->open[id];
  outlet_->send(protocol::encode_request(id, question.method, question.params.root()));
  withdrawn.then([answer, refused, id, outlet = outlet_](const std::string& /*reason*/) {
    if (!answer.is_set()) {
      outlet->send(protocol::encode_notification("notifications/cancelled",
                                                 json::Object().add("requestId", id).document().root()));
      answer.set(refused);
    }
  });
  Reply reply = co_await answer;
  questions->open.erase(id);
  co_return reply;
}

void HostExchange::send(std::string_view method, const json::Document& params) {
  if (!outlet_->is_congested()) {
    outlet_->send(protocol::encode_notification(method, params.root()));
  }
}

}  // namespace weir::gateway
