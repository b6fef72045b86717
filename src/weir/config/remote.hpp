// Remote servers, as a command line names them.
#pragma once

#include <string>
#include <vector>

#include "weir/config/config.hpp"

namespace weir::config {

/// From `--url` and each `--header`, whose variables are expanded.
Result<Server> remote_server(const std::string& url, const std::vector<std::string>& headers);

/// Gives a remote server of `file` a login command that works in any terminal, whatever folder and variables
/// the host gave this weir. An empty `file` is the user's own.
void name_login_command(Server& server, const std::string& file);

}  // namespace weir::config
