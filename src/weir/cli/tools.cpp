// weir tools: the definitions that a model is given.
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/cli/print.hpp"

namespace weir::cli {
namespace {

class Tools final : public Command {
public:
  std::string name() const override { return "tools"; }
  std::string summary() const override { return "Print the tool definitions that a model would get"; }
  std::vector<Option> options() override {
    return gateway_.options({{"--json", &json_, "Print the whole tools/list result"}});
  }

  Result<int> run() override { return gateway_.with_local_host(std::bind_front(&Tools::list, this)); }

private:
  async::Task<Result<int>> list(gateway::LocalHost& host) const {
    co_await host.fleet();
    const protocol::Reply greeting = co_await host.open();
    const protocol::Reply reply = greeting.is_error ? greeting : co_await host.request("tools/list");
    if (reply.is_error) {
      co_return fail("{}", reply.message());
    }
    if (json_) {
      print_text(stdout, reply.body.root().raw());
      co_return 0;
    }
    if (greeting.body["instructions"]) {
      print_text(stdout, json::Object().add("instructions", greeting.body["instructions"]).text());
    }
    for (const json::Value tool : reply.body["tools"]) {
      json::Object shown;
      print_text(stdout, shown.add("name", tool["name"])
                             .add("description", tool["description"])
                             .add("inputSchema", tool["inputSchema"])
                             .text());
    }
    co_return 0;
  }

  GatewayOptions gateway_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> tools_command() {
  return std::make_unique<Tools>();
}

}  // namespace weir::cli
