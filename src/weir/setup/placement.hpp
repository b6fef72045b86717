// Decides what setup does with each server.
#pragma once

#include <string>

#include "weir/json/value.hpp"
#include "weir/setup/rules.hpp"

namespace weir::setup {

/// Why weir cannot stand in front of this server without breaking something; empty if it can.
std::string reason_to_leave(json::Value entry, const Rules& rules);

/// Why the server cannot go behind a weir that others share; empty if it can.
std::string reason_to_keep_apart(json::Value entry, const Rules& rules);

}  // namespace weir::setup
