// What the configuration says of one tool's results.
#pragma once

#include "weir/catalog/tool.hpp"
#include "weir/config/config.hpp"

namespace weir::gateway {

/// Every table that matches applies, in the file's order.
config::ToolSettings settings_for(const config::Config& config, const catalog::Tool& tool);

/// Tells the shaper of the tool and its settings.
void apply(const config::ToolSettings& settings, const catalog::Tool& tool, results::Call& call);

}  // namespace weir::gateway
