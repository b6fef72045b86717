// weir run: the gateway on standard input and output.
#include "weir/base/log.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/gateway/stdio.hpp"

namespace weir::cli {
namespace {

/// Says at once that a wrapped command is missing. weir serves all the same, so that the host is told too.
bool can_start(const config::Config& config) {
  const auto* command = std::get_if<transport::Command>(&config.servers.front().endpoint);
  if (!config.catalog.single_server || command == nullptr || command->arguments.empty()) {
    return true;
  }
  return transport::locate(*command)
      .map_error([](const Error& error) { log_line(error.message); })
      .has_value();
}

class Run final : public Command {
public:
  std::string name() const override { return "run"; }
  std::string summary() const override { return "Serve one host on stdio, in front of one server or many"; }
  std::vector<Option> options() override { return gateway_.options(); }

  Result<int> run() override {
    return gateway_.load().map([](config::Config config) {
      const int status = can_start(config) ? 0 : 1;
      async::Loop loop;
      gateway::Gateway gateway(loop, std::move(config));
      gateway.services().keep_stats();
      loop.run(gateway::serve_stdio(gateway));
      return status;
    });
  }

private:
  GatewayOptions gateway_;
};

}  // namespace

std::unique_ptr<Command> run_command() {
  return std::make_unique<Run>();
}

}  // namespace weir::cli
