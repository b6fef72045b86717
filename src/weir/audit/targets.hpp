// Which servers to look at: the user's own, and the real ones wherever weir stands in front.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::audit {

/// A server that is weir gives way to those behind it. One that several hosts start alike is one target.
void add_server(Inputs& inputs, const config::Server& server, const Use& use = {});

/// Adds the servers of a host's file, or else a note. The host's name may be empty.
void add_host(Inputs& inputs, const setup::HostFile& file);

/// Whether it is a host's own file, rather than a weir.toml.
bool is_host_file(const std::string& path);

}  // namespace weir::audit
