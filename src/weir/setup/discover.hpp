// The user's hosts and their servers, as they would be without weir.
#pragma once

#include <string>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/config/config.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::setup {

struct FoundHost {
  HostFile file;
  /// The enabled ones, each with its own command or URL even if weir now stands in front of it. The error
  /// says why the file cannot be read.
  Result<std::vector<config::Server>> servers;
  /// The names of those that weir stands in front of.
  std::vector<std::string> behind_weir;
};

FoundHost read_host(const HostFile& file);

/// For each file of these hosts, or of all, that lists a server or cannot be read. Nothing is written or
/// started.
std::vector<FoundHost> discover(const Places& places, const std::vector<std::string>& hosts = {});

}  // namespace weir::setup
