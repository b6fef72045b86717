// `tools/list` and `tools/call`: what the catalog lists, and where it routes.
#pragma once

#include "weir/gateway/context.hpp"

namespace weir::gateway {

async::Task<protocol::Reply> list_tools(const Context& context, upstream::Request request);
async::Task<protocol::Reply> call_tool(const Context& context, upstream::Request request);

}  // namespace weir::gateway
