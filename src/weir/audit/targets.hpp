// Which servers to look at: the user's own, and the real ones where weir stands in front.
#pragma once

#include <string>
#include <vector>

#include "weir/audit/survey.hpp"
#include "weir/setup/hosts.hpp"

namespace weir::audit {

/// Adds the servers of these hosts' files. One that several hosts start alike is one target.
void add_hosts(Inputs& inputs, const std::vector<setup::HostFile>& files);

}  // namespace weir::audit
