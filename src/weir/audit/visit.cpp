#include "weir/audit/visit.hpp"

#include "weir/async/wait.hpp"
#include "weir/json/build.hpp"
#include "weir/setup/entry.hpp"

namespace weir::audit {
namespace {

using std::chrono::steady_clock;

constexpr std::size_t kept_noise_bytes = 4000;

/// A server may print what it was given, and reports get shared.
void mask_secrets(std::string& text, const transport::Command& command) {
  const auto replace = [&text](const std::string& secret, const std::string& mask) {
    constexpr std::size_t shortest_secret = 6;
    for (auto at = text.find(secret); secret.size() >= shortest_secret && at != std::string::npos;
         at = text.find(secret, at + mask.size())) {
      text.replace(at, secret.size(), mask);
    }
  };
  for (const auto& [name, value] : command.environment) {
    replace(value, setup::masked(value, "--" + name));
  }
  for (std::string previous; const std::string& word : command.arguments) {
    replace(word, setup::masked(word, previous));
    previous = word;
  }
}

}  // namespace

Visit::Visit(async::Loop& loop, SurveyedServer& record)
    : loop_(loop), record_(record), config_(record.target.server) {
  if (auto* command = std::get_if<transport::Command>(&config_.endpoint)) {
    command->on_noise = [&noise = record.noise](std::string_view bytes) {
      noise += bytes;
      noise.erase(0, noise.size() - std::min(noise.size(), kept_noise_bytes));
    };
  }
  server_ = std::make_shared<upstream::Server>(loop, config_, protocol::Client(), *this);
}

async::Task<> Visit::list() {
  const auto started = steady_clock::now();
  server_->start();
  record_.timed_out = !co_await async::wait_for(loop_, server_->listed(), config_.timeout);
  record_.time_to_list = std::chrono::duration_cast<std::chrono::milliseconds>(steady_clock::now() - started);
  const upstream::Listing& listing = server_->listing();
  record_.greeting = listing.greeting.value_or(protocol::Greeting());
  record_.failure = listing.failure;
  if (record_.timed_out) {
    record_.failure = fmt::format("did not {} within {} s", listing.greeting ? "list its tools" : "answer",
                                  config_.timeout.count());
  }
  // The handshake has a limit of its own, which may be the shorter.
  record_.timed_out |= record_.failure.starts_with("did not answer within");
  if (record_.failure.empty()) {
    const json::Document tools = listing.list(upstream::tool_list);
    record_.tools = tools.root() ? tools : json::Array().document();
  }
}

async::Task<> Visit::call(SampleCall& sample) {
  const upstream::Request request{
      "tools/call", json::Object().add("name", sample.tool).add("arguments", sample.arguments).document()};
  const protocol::Reply reply =
      co_await server_->request(request, std::make_shared<upstream::Exchange>(protocol::Client()));
  if (reply.is_complete()) {
    sample.result = reply.body;
  } else {
    sample.failure = reply.is_error ? reply.message() : "the call asks for input";
  }
}

async::Task<> Visit::close() {
  co_await server_->close();
  if (const auto* command = std::get_if<transport::Command>(&config_.endpoint)) {
    mask_secrets(record_.noise, *command);
    mask_secrets(record_.failure, *command);
    for (std::string& note : record_.notes) {
      mask_secrets(note, *command);
    }
    for (SampleCall& sample : record_.samples) {
      mask_secrets(sample.failure, *command);
    }
  }
}

async::Task<protocol::Reply> Visit::ask(upstream::Request question, upstream::Cancellation /*withdrawn*/) {
  co_return upstream::Exchange::refusal(question);
}

}  // namespace weir::audit
