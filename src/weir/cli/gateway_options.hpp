// The options of every command that runs the gateway. Flags beat variables, which beat the file.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "weir/cli/command.hpp"
#include "weir/config/config.hpp"
#include "weir/gateway/local_host.hpp"

namespace weir::cli {

class GatewayOptions {
public:
  /// `own`, then these.
  std::vector<Option> options(std::vector<Option> own = {});

  /// Whether a command, a URL or a configuration was given.
  bool names_servers() const { return !command_.empty() || !url_.empty() || !config_file_.empty(); }

  /// The file whose servers are meant; empty if there is none, or a command or a URL replaces them.
  std::string servers_file() const { return command_.empty() && url_.empty() ? config_file_ : ""; }
  const std::string& host() const { return host_; }
  /// What the flags say of every server.
  void apply_to(config::Server& server) const;

  /// It has at least one server.
  Result<config::Config> load() const;
  /// It may have none.
  Result<config::Config> load_settings() const;

  /// Runs `work` as a host inside this process, then ends the servers.
  Result<int> with_local_host(const std::function<async::Task<Result<int>>(gateway::LocalHost&)>& work) const;

private:
  Result<> add_wrapped_server(config::Config& config) const;

  std::string config_file_;
  std::vector<std::string> command_;
  std::string url_;
  std::vector<std::string> headers_;
  std::string era_;
  std::optional<std::size_t> timeout_;
  std::string host_;
  std::optional<std::size_t> budget_;
  std::string catalog_mode_;
  std::string toolset_;
  std::string select_;
  std::vector<std::string> allow_;
  std::vector<std::string> deny_;
  std::string store_;
  bool keep_names_ = false;
  bool transparent_ = false;
  bool no_stats_ = false;
};

}  // namespace weir::cli
