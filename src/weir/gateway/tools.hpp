// `tools/list` and `tools/call`: what the catalog lists, and where it routes.
#pragma once

#include "weir/gateway/context.hpp"

namespace weir::gateway {

async::Task<protocol::Reply> list_tools(const Context& context, upstream::Request request);
async::Task<protocol::Reply> call_tool(const Context& context, upstream::Request request);

/// The schema that hosts were given for this tool; absent unless it has `x-mcp-header` marks.
async::Task<json::Document> listed_header_schema(const Context& context, std::string name);

}  // namespace weir::gateway
