// The servers in a host's own configuration file, read as that host would. Keys that weir does not know
// are the host's business.
#pragma once

#include <vector>

#include "weir/base/result.hpp"
#include "weir/config/config.hpp"
#include "weir/config/file.hpp"

namespace weir::config {

/// Rather than a weir.toml.
bool is_of_a_host(const File& file);

/// The object whose members are the servers; absent if the file has none.
json::Value server_table(json::Value root);

/// Without the disabled ones, and without a weir that would read this same file again.
Result<std::vector<Server>> read_host_servers(const File& file);

}  // namespace weir::config
