// weir serve: the gateway over Streamable HTTP.
#include "weir/base/system.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/serve/service.hpp"
#include "weir/transport/stdio/process.hpp"

namespace weir::cli {
namespace {

class Serve final : public Command {
public:
  std::string name() const override { return "serve"; }
  std::string summary() const override { return "Serve many hosts over Streamable HTTP at /mcp"; }
  std::vector<Option> options() override {
    return gateway_.options(
        {{"--listen", &listen_, "Where to listen (default 127.0.0.1:8787)", "ADDR:PORT", "WEIR_LISTEN"}});
  }

  Result<int> run() override {
    return gateway_.load().and_then([&](config::Config config) {
      config.serving.listen = listen_.empty() ? config.serving.listen : listen_;
      // There is no flag for it, since other users can read a command line.
      if (const auto token = environment_variable("WEIR_TOKEN")) {
        config.serving.tokens["WEIR_TOKEN"] = *token;
      }
      for (const auto& [caller, token] : config.serving.tokens) {
        transport::withhold_from_servers(token);
      }
      raise_descriptor_limit();
      async::Loop loop;
      gateway::Gateway gateway(loop, std::move(config));
      gateway.services().keep_stats();
      return loop.run(serve::serve_http(gateway)).map([] { return 0; });
    });
  }

private:
  GatewayOptions gateway_;
  std::string listen_;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
  return std::make_unique<Serve>();
}

}  // namespace weir::cli
