// weir login: OAuth for a remote server.
#include "weir/transport/oauth/login.hpp"

#include <algorithm>
#include <cstdio>
#include <limits>

#include "weir/base/log.hpp"
#include "weir/base/text.hpp"
#include "weir/cli/commands.hpp"
#include "weir/cli/gateway_options.hpp"
#include "weir/transport/oauth/browser.hpp"

namespace weir::cli {
namespace {

using transport::Remote;

/// A URL that is configured brings its settings with it.
Result<Remote> find_remote(const config::Config& config, const std::string& wanted) {
  std::vector<std::string> names;
  for (const config::Server& server : config.servers) {
    const auto* remote = std::get_if<Remote>(&server.endpoint);
    if (remote != nullptr && (server.name == wanted || remote->url == wanted)) {
      return server.problem.empty() ? Result<Remote>(*remote) : fail("{}: {}", server.name, server.problem);
    }
    if (server.name == wanted) {
      return fail("'{}' runs on this machine, and takes its credentials from its variables", wanted);
    }
    names.push_back(server.name);
  }
  if (contains(wanted, "://")) {
    return Remote{.url = wanted};
  }
  const auto meant = nearest(wanted, names, 1);
  return fail(
      "no server is named '{}'; {}", wanted,
      meant.empty() ? "give its URL, or its file with --config" : "did you mean '" + meant.front() + "'?");
}

void send_user_to(const std::string& url) {
  fmt::print("To log in, open this in a browser:\n\n  {}\n\n", url);
  std::fflush(stdout);
  if (const auto opened = transport::oauth::open_browser(url); !opened) {
    log("{}; open the URL yourself", opened.error().message);
  }
}

class Login final : public Command {
public:
  std::string name() const override { return "login"; }
  std::string summary() const override { return "Log in to a remote server with OAuth"; }

  std::vector<Option> options() override {
    std::vector<Option> options = {
        {.name = "SERVER", .target = &server_, .help = "A configured name, or a URL", .required = true},
        {"--logout", &logout_, "Forget the login, and ask its issuer to revoke it"},
        {"--scope", &flags_.scope, "Ask for exactly these scopes", "'A B'"},
        {"--client-id", &flags_.client_id, "A client that you registered", "ID"},
        {"--client-secret", &flags_.client_secret, "Its secret", "SECRET", "WEIR_CLIENT_SECRET"},
        {"--client-metadata-url", &flags_.client_metadata_url, "A Client ID Metadata Document", "URL"},
        {"--redirect-port", &redirect_port_, "Have the browser come back to this port", "PORT"},
        {"--private-issuer", &flags_.private_issuer,
         "Let a public server name an issuer on a private network"},
    };
    std::ranges::copy_if(gateway_.options(), std::back_inserter(options),
                         [](const Option& option) { return option.name == "--config"; });
    return options;
  }

  Result<int> run() override {
    if (redirect_port_ > std::numeric_limits<std::uint16_t>::max()) {
      return fail("--redirect-port must be 65535 or less");
    }
    auto remote =
        gateway_.load_settings().and_then([&](const auto& config) { return find_remote(config, server_); });
    if (!remote) {
      return fail(remote.error());
    }
    apply_flags(remote->oauth);
    async::Loop loop;
    if (logout_) {
      return loop.run(transport::oauth::log_out(loop, *remote)).map([](bool had_login) {
        std::puts(had_login ? "Logged out." : "There was no login.");
        return 0;
      });
    }
    return loop.run(transport::oauth::log_in(loop, *remote, {send_user_to})).map([] {
      std::puts("Logged in.");
      return 0;
    });
  }

private:
  void apply_flags(transport::OAuthOptions& options) const {
    using Options = transport::OAuthOptions;
    for (const auto text :
         {&Options::scope, &Options::client_id, &Options::client_secret, &Options::client_metadata_url}) {
      if (!(flags_.*text).empty()) {
        options.*text = flags_.*text;
      }
    }
    options.redirect_port = static_cast<std::uint16_t>(redirect_port_.value_or(options.redirect_port));
    options.private_issuer |= flags_.private_issuer;
  }

  GatewayOptions gateway_;
  std::string server_;
  bool logout_ = false;
  transport::OAuthOptions flags_;
  std::optional<std::size_t> redirect_port_;
};

}  // namespace

std::unique_ptr<Command> login_command() {
  return std::make_unique<Login>();
}

}  // namespace weir::cli
