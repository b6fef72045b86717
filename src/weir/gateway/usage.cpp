#include "weir/gateway/usage.hpp"

#include <utility>

#include "weir/base/text.hpp"
#include "weir/gateway/tasks.hpp"
#include "weir/stats/measure.hpp"
#include "weir/upstream/server.hpp"

namespace weir::gateway {
namespace {

using protocol::Reply;

/// A wrapped server is known as `npx` or `remote`, so what it calls itself says more.
std::string label_of(const upstream::Server& server) {
  const auto& greeting = server.listing().greeting;
  const json::Value own = greeting && !server.config().is_named ? greeting->info["name"] : json::Value();
  return own.escaped().empty() ? server.name() : own.string();
}

/// Absent while the task runs.
stats::Body outcome_of_task(const Reply& status) {
  const bool is_error = status.body["error"].is_object();
  return {status.body.part(status.body[is_error ? "error" : "result"]), is_error};
}

}  // namespace

void Usage::begin(stats::Recorder* recorder, const protocol::Message& request) {
  recorder_ = recorder;
  if (recorder_ == nullptr) {
    return;
  }
  if (is_one_of(request.method,
                {"tools/call", "resources/read", "prompts/get", "tasks/result", "tasks/get"})) {
    kind_ = request.method == "tasks/get" ? Kind::task_status : Kind::call;
    recorder_->begin_call();
  }
  if (request.method == "tools/call") {
    call_.name.tool = request.params["name"].string();
    call_.arguments = request.params.part(request.params["arguments"]);
  }
}

void Usage::route(const catalog::Forward& route) {
  if (kind_ != Kind::other) {
    call_.is_through_call_tool = route.is_through_call_tool;
    call_.arguments = route.arguments;
    call_.sql = route.sql;
    call_.fields = route.fields;
  }
}

void Usage::receive(const upstream::Server& server, std::string_view tool, const Reply& reply) {
  if (kind_ != Kind::other) {
    call_.name = {label_of(server), std::string(tool)};
    call_.is_server_named = server.config().is_named;
    call_.received.push_back(kind_ == Kind::call ? stats::Body{reply.body, reply.is_error}
                                                 : outcome_of_task(reply));
  }
}

void Usage::receive_task(const upstream::Server& server, std::string_view tool, const Reply& reply) {
  const std::string prefix = server.name() + '_';
  receive(server, tool.substr(tool.starts_with(prefix) ? prefix.size() : 0), reply);
}

void Usage::count_received() {
  for (stats::Body& body : call_.received) {
    body = {.tokens = stats::tokens_of(body)};
  }
}

void Usage::list(const std::string& caller, const catalog::Catalog& catalog, std::size_t phase,
                 const upstream::Server& first) {
  if (recorder_ != nullptr) {
    listing_ = {caller, catalog, phase, first.config().is_named ? "" : label_of(first)};
  }
}

void Usage::answer(const Reply& reply) {
  if (kind_ == Kind::task_status) {
    call_.sent = outcome_of_task(reply);
  } else if (kind_ == Kind::call) {
    // A request for input or a new task is not the end of the call, and a protocol error of weir's own
    // belongs to no tool.
    const bool is_outcome =
        reply.is_error ? !call_.received.empty() : reply.is_complete() && !created_task(reply);
    call_.sent = {is_outcome ? reply.body : json::Document(), reply.is_error};
  }
}

void Usage::end(bool was_sent) {
  if (std::exchange(kind_, Kind::other) != Kind::other) {
    recorder_->end_call();
    // Whatever keeps this exchange must not keep the results with it.
    stats::Call call = std::exchange(call_, {});
    if (was_sent && call.sent.document.root() && !call.name.tool.empty()) {
      recorder_->record(std::move(call));
    }
  }
  if (auto listing = std::exchange(listing_, std::nullopt); listing && was_sent) {
    recorder_->record(*std::move(listing));
  }
}

}  // namespace weir::gateway
