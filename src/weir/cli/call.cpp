// weir call: one tool call, printed as a model would see it.
#include "weir/base/system.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/cli/print.hpp"

namespace weir::cli {
namespace {

class Call final : public Command {
public:
  std::string name() const override { return "call"; }
  std::string summary() const override { return "Call a tool and print what a model would get"; }
  std::vector<Option> options() override {
    return gateway_.options({
        {.name = "TOOL", .target = &tool_, .help = "A name from weir tools", .required = true},
        {"JSON", &arguments_, "Its arguments, or - to read them from standard input"},
        {"--json", &json_, "Print the whole result"},
    });
  }

  Result<int> run() override {
    const auto arguments =
        (arguments_ == "-" ? read_file(arguments_) : arguments_).and_then([](std::string text) {
          return json::Document::parse(std::move(text));
        });
    if (!arguments || !arguments->root().is_object()) {
      return fail("the arguments must be a JSON object{}", arguments ? "" : ": " + arguments.error().message);
    }
    return gateway_.with_local_host([&](gateway::LocalHost& host) { return call(host, *arguments); });
  }

private:
  async::Task<Result<int>> call(gateway::LocalHost& host, json::Document arguments) const {
    protocol::Reply reply = co_await host.open();
    if (!reply.is_error) {
      reply =
          co_await host.request("tools/call", json::Object().add("name", tool_).add("arguments", arguments));
    }
    if (reply.is_error) {
      co_return fail("{}", reply.message());
    }
    print_text(stdout, json_ ? reply.body.root().compact() : shown_text(reply.body.root()));
    co_return reply.body["isError"].is_true() ? 1 : 0;
  }

  GatewayOptions gateway_;
  std::string tool_;
  std::string arguments_ = "{}";
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> call_command() {
  return std::make_unique<Call>();
}

}  // namespace weir::cli
