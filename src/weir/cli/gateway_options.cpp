#include "weir/cli/gateway_options.hpp"

#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/remote.hpp"
#include "weir/store/open.hpp"

namespace weir::cli {
namespace {

void override_with(std::string& setting, const std::string& flag) {
  setting = flag.empty() ? setting : flag;
}

/// The user's own file applies unless another weir.toml is named. Its servers count only if no others are.
Result<config::Config> read_files(const std::string& named) {
  config::Config config;
  if (!named.empty()) {
    if (auto loaded = config::load(named, config); !loaded) {
      return fail(loaded.error());
    }
  }
  const std::string own = config_folder() + "/weir.toml";
  std::error_code unreadable;
  if (config.has_settings || !std::filesystem::exists(own, unreadable)) {
    return config;
  }
  config::Config settings;
  if (auto loaded = config::load(own, settings); !loaded) {
    return fail(loaded.error());
  }
  if (!named.empty()) {
    settings.servers = std::move(config.servers);
  }
  return settings;
}

/// Turns off whatever reaches a tool through another: families and the call tools.
void list_each_tool(catalog::Options& options) {
  if (options.mode > catalog::Mode::lean ||
      (options.mode == catalog::Mode::automatic && !options.single_server)) {
    options.mode = catalog::Mode::lean;
  }
  options.keeps_names = true;
  options.phases.clear();
  options.selected.clear();
  options.select_message.clear();
}

async::Task<Result<int>> work_then_close(gateway::Gateway& gateway, async::Task<Result<int>> work) {
  const auto status = co_await work;
  co_await gateway.close();
  co_return status;
}

}  // namespace

std::vector<Option> GatewayOptions::options(std::vector<Option> own) {
  const std::vector<Option> shared = {
      {"--config", &config_file_, "weir.toml, or a host's own file", "FILE", "WEIR_CONFIG"},
      {"--url", &url_, "A remote server", "URL"},
      {"--header", &headers_, "A header for --url; ${VARIABLE} is expanded", "'NAME: VALUE'"},
      {"--era", &era_, "Skip detecting the servers' protocol era", "ERA", "WEIR_ERA", {"legacy", "modern"}},
      {"--timeout", &timeout_, "The longest that a server may take to answer", "SECONDS", "WEIR_TIMEOUT"},
      {"--host", &host_, "Use this host profile, whatever the host calls itself", "NAME", "WEIR_HOST"},
      {"--budget", &budget_, "The most that one reply may hold (default 8000)", "TOKENS", "WEIR_BUDGET"},
      {"--catalog",
       &catalog_mode_,
       "How tools are listed",
       "MODE",
       "WEIR_CATALOG",
       {"auto", "full", "lean", "merged", "search"}},
      {"--keep-names", &keep_names_, "List each tool by itself, so that the host's rules on tools hold"},
      {"--toolset", &toolset_, "Offer only this toolset of weir.toml", "NAME", "WEIR_TOOLSET"},
      {"--select", &select_, "List the tools that this message needs; find_tools has the rest", "MESSAGE",
       "WEIR_SELECT"},
      {"--allow", &allow_, "Offer only the tools that match", "GLOB"},
      {"--deny", &deny_, "Never offer or run the tools that match", "GLOB"},
      {"--store", &store_, "Where originals are kept: a folder or a redis:// URL", "LOCATION", "WEIR_STORE"},
      {"--transparent", &transparent_, "Shape nothing", "", "WEIR_TRANSPARENT"},
      {"--no-stats", &no_stats_, "Record nothing for weir stats", "", "WEIR_NO_STATS"},
      {"COMMAND...", &command_, "The one server to wrap, with its arguments"},
  };
  own.insert(own.end(), shared.begin(), shared.end());
  return own;
}

Result<config::Config> GatewayOptions::load_settings() const {
  auto config = read_files(config_file_);
  if (!config) {
    return config;
  }
  for (config::Server& server : config->servers) {
    config::name_login_command(server, config_file_);
  }
  if (auto added = add_wrapped_server(*config); !added) {
    return fail(added.error());
  }
  config->catalog.single_server = config->servers.size() == 1;
  for (config::Server& server : config->servers) {
    apply_to(server);
  }
  override_with(config->host, host_);
  override_with(config->toolset, toolset_);
  override_with(config->store, store_);
  override_with(config->catalog.select_message, select_);
  config->budget = budget_.value_or(config->budget);
  config->transparent |= transparent_;
  config->keeps_stats &= !no_stats_;
  config->catalog.mode = catalog::parse_mode(catalog_mode_).value_or(config->catalog.mode);
  if (keep_names_) {
    list_each_tool(config->catalog);
  }
  catalog::Filter& filter = config->catalog.filter;
  filter.allow = allow_.empty() ? filter.allow : allow_;
  filter.deny.insert(filter.deny.end(), deny_.begin(), deny_.end());
  if (const auto store = store::describe(config->store); !store) {
    return fail(store.error());
  }
  const auto valid = config::validate(*config);
  return valid ? config : fail(valid.error());
}

Result<config::Config> GatewayOptions::load() const {
  auto config = load_settings();
  if (config && config->servers.empty()) {
    return config_file_.empty() ? fail("no server: give its command after --, or use --url or --config")
                                : fail("{} has no enabled server", config_file_);
  }
  return config;
}

void GatewayOptions::apply_to(config::Server& server) const {
  if (!era_.empty()) {
    server.era = era_ == "modern" ? protocol::Era::modern : protocol::Era::legacy;
  }
  server.timeout = timeout_ ? std::chrono::seconds(*timeout_) : server.timeout;
}

Result<> GatewayOptions::add_wrapped_server(config::Config& config) const {
  if (!command_.empty() && !url_.empty()) {
    return fail("give either --url or a command after --, not both");
  }
  if (!headers_.empty() && url_.empty()) {
    return fail("--header applies only to --url");
  }
  if (!command_.empty()) {
    config.servers = {{.name = std::filesystem::path(command_.front()).filename(),
                       .endpoint = transport::Command{command_},
                       .is_named = false}};
  } else if (!url_.empty()) {
    return config::remote_server(url_, headers_).map([&](const config::Server& server) {
      config.servers = {server};
    });
  }
  return {};
}

Result<int> GatewayOptions::with_local_host(
    const std::function<async::Task<Result<int>>(gateway::LocalHost&)>& work) const {
  return load().and_then([&](config::Config config) {
    async::Loop loop;
    gateway::Gateway gateway(loop, std::move(config));
    gateway::LocalHost host(gateway);
    return loop.run(work_then_close(gateway, work(host)));
  });
}

}  // namespace weir::cli
