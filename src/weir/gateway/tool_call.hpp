// One call of a server's tool, from the guard on its arguments to its shaped result; and reading that back.
#pragma once

#include "weir/gateway/context.hpp"

namespace weir::gateway {

async::Task<protocol::Reply> run_tool(const Context& context, const catalog::Forward& route,
                                      upstream::Request request);

/// Calls a server only when the model asks for the rest of that server's pages.
async::Task<protocol::Reply> read_result(const Context& context, json::Document arguments);

}  // namespace weir::gateway
