#include "weir/upstream/parking.hpp"

#include <optional>

#include "weir/base/system.hpp"

namespace weir::upstream {
namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;
using protocol::Reply;

constexpr std::string_view state_prefix = "weir-parked-";
constexpr auto parking_limit = 10min;
constexpr std::size_t max_parked = 1024;

std::string identity_of(const Request& request) {
  return fmt::format("{} {} {}", request.method, request.params["name"].string(),
                     request.params["uri"].string());
}

}  // namespace

/// Stands in for the host towards the server, across the host's retries.
class Parking::Call final : public Exchange {
public:
  Call(const protocol::Client& declared, std::string identity)
      : Exchange(declared), identity_(std::move(identity)) {}

  static async::Task<> run(std::shared_ptr<Call> self, Send send, Request request) {
    Reply reply = co_await send(request, self);
    // With this error a server says that it ran nothing, and wants the call again after the user's visit.
    if (reply.has_code(ErrorCode::url_elicitation_required)) {
      reply = co_await self->visit(reply.body) ? co_await send(request, self)
                                               : Reply::error(ErrorCode::internal_error, reply.message());
    }
    self->outcome_ = reply.has_code(ErrorCode::url_elicitation_required)
                         ? Reply::error(ErrorCode::internal_error, reply.message(), reply.body["data"])
                         : reply;
    self->news_.set(true);
  }

  void notify(const Request& notification) override {
    if (host_) {
      host_->notify(notification);
    }
  }
  bool takes_logs() const override { return host_ && host_->takes_logs(); }
  bool takes_questions() const override { return true; }

  async::Task<Reply> ask(Request question, Cancellation withdrawn) override {
    const Reply refused = refusal(question);
    if (!client.can_answer(question.method, question.params.root())) {
      co_return refused;
    }
    const std::string key = fmt::format("q{}", ++asked_);
    const async::Promise<Reply> answer;
    const auto refuse = [answer, refused](const std::string& /*reason*/) { answer.set(refused); };
    withdrawn.then(refuse);
    cancellation.then(refuse);
    questions_.emplace(key, Question{std::move(question), answer});
    news_.set(true);
    Reply reply = co_await answer;
    questions_.erase(key);
    co_return reply;
  }

  /// Ends with the outcome, or with nothing when there are questions. Those go first, since on stdio they
  /// may be another call's.
  async::Task<std::optional<Reply>> attend(std::shared_ptr<Exchange> host) {
    host_ = std::move(host);
    host_->cancellation.then([own = cancellation](const std::string& reason) { own.set(reason); });
    while (questions_.empty() && !outcome_) {
      co_await (news_ = {});
    }
    host_.reset();
    co_return questions_.empty() ? outcome_ : std::nullopt;
  }

  json::Object input_requests() const {
    json::Object requests;
    for (const auto& [key, question] : questions_) {
      const json::Object params = json::Object(question.request.params.root()).erase("elicitationId");
      requests.add(key, json::Object().add("method", question.request.method).add("params", params));
    }
    return requests;
  }

  void deliver(const json::Document& responses) {
    for (const auto& [key, question] : std::map(questions_)) {
      if (responses[key].is_object()) {
        question.answer.set({responses.part(responses[key])});
      }
    }
  }

  const std::string& identity() const { return identity_; }

private:
  struct Question {
    Request request;
    async::Promise<Reply> answer;
  };

  async::Task<bool> visit(json::Document error) {
    for (const json::Value elicitation : error["data"]["elicitations"]) {
      if (!(co_await ask({"elicitation/create", error.part(elicitation)}, {})).body["action"].is("accept")) {
        co_return false;
      }
    }
    co_return !error["data"]["elicitations"].empty();
  }

  std::string identity_;
  /// The request of the host that is waiting now, if one is.
  std::shared_ptr<Exchange> host_;
  std::map<std::string, Question> questions_;
  int asked_ = 0;
  std::optional<Reply> outcome_;
  async::Promise<bool> news_;
};

bool Parking::is_retry(const Request& request) {
  return request.params["requestState"].escaped().starts_with(state_prefix);
}

async::Task<Reply> Parking::start(Send send, Request request, std::shared_ptr<Exchange> exchange) {
  if (parked_.size() >= max_parked) {
    co_return Reply::error(ErrorCode::too_many_requests,
                           fmt::format("{} calls are already waiting for input", max_parked));
  }
  const auto call = std::make_shared<Call>(exchange->client, identity_of(request));
  loop_.spawn(Call::run(call, std::move(send), std::move(request)));
  co_return co_await attend(call, std::move(exchange));
}

async::Task<Reply> Parking::resume(Request retry, std::shared_ptr<Exchange> exchange) {
  const auto found = parked_.find(retry.params["requestState"].string());
  if (found == parked_.end() || found->second.call->identity() != identity_of(retry)) {
    co_return Reply::error(
        ErrorCode::invalid_params,
        "This requestState has expired, was used, or belongs to another call; the call was not run again");
  }
  const auto call = found->second.call;
  parked_.erase(found);
  call->deliver(retry.params.part(retry.params["inputResponses"]));
  co_return co_await attend(call, std::move(exchange));
}

async::Task<Reply> Parking::attend(std::shared_ptr<Call> call, std::shared_ptr<Exchange> exchange) {
  if (auto outcome = co_await call->attend(std::move(exchange))) {
    co_return *std::move(outcome);
  }
  const std::string state = std::string(state_prefix) + random_id(26);
  parked_[state] = {call, loop_.after(parking_limit, [this, state] {
                      parked_.extract(state).mapped().call->cancellation.set("the host did not answer");
                    })};
  co_return Reply::result(json::Object()
                              .add("resultType", "input_required")
                              .add("inputRequests", call->input_requests())
                              .add("requestState", state));
}

}  // namespace weir::upstream
