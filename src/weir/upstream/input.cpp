#include "weir/upstream/input.hpp"

#include "weir/base/system.hpp"

namespace weir::upstream {
namespace {

using protocol::ErrorCode;
using protocol::Reply;

constexpr int max_rounds = 32;

Request as_question(const json::Document& entry) {
  Request question{entry["method"].string(), entry.part(entry["params"])};
  if (question.params["mode"].is("url")) {
    question.params = json::Object(question.params.root()).set("elicitationId", random_id(16)).document();
  }
  return question;
}

}  // namespace

async::Task<Reply> send_gathering_input(Send send, Request request, std::shared_ptr<Exchange> exchange) {
  for (int round = 0; round < max_rounds; ++round) {
    const Reply reply = co_await send(request, exchange);
    if (reply.is_error || !reply.body["resultType"].is("input_required")) {
      co_return reply;
    }
    json::Object answers;
    for (const json::Value entry : reply.body["inputRequests"]) {
      const Request question = as_question(reply.body.part(entry));
      const Reply answer = co_await exchange->ask(question, exchange->cancellation);
      if (answer.is_error) {
        co_return Reply::error(
            ErrorCode::internal_error,
            fmt::format("The server needs an answer to {}, but: {}", question.method, answer.message()));
      }
      answers.add(entry.key(), answer.body);
    }
    request.params = json::Object(request.params.root())
                         .set("inputResponses", answers.empty() ? json::Item(json::Value()) : answers)
                         .set("requestState", reply.body["requestState"])
                         .document();
  }
  co_return Reply::error(ErrorCode::internal_error,
                         fmt::format("The server still asked for input after {} rounds", max_rounds));
}

protocol::Client without_roots(protocol::Client client) {
  if (client.capabilities["roots"]) {
    client.capabilities = json::Object(client.capabilities.root()).erase("roots").document();
  }
  return client;
}

Request without_roots(Request request) {
  if (const json::Value answers = request.params["inputResponses"]) {
    json::Object kept;
    for (const json::Value answer : answers) {
      if (!answer["roots"]) {
        kept.add(answer.key(), answer);
      }
    }
    request.params = json::Object(request.params.root()).set("inputResponses", kept).document();
  }
  return request;
}

}  // namespace weir::upstream
