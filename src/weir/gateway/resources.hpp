// Resources, prompts and completion. One server's pass through; several servers' are merged.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

struct Located {
  std::shared_ptr<upstream::Server> server;
  /// The URI or prompt name that this server knows.
  std::string name;
};

/// The server that lists the resource; failing that, all that might have it, likeliest first.
async::Task<std::vector<Located>> locate_resource(const Context& context, std::string uri);
protocol::Reply resource_not_found(const std::string& uri);

/// For any list but that of tools.
async::Task<protocol::Reply> list_merged(const Context& context, upstream::ListKind kind,
                                         upstream::Request request);
async::Task<protocol::Reply> read_resource(const Context& context, upstream::Request request);
async::Task<protocol::Reply> get_prompt(const Context& context, upstream::Request request);
async::Task<protocol::Reply> complete(const Context& context, upstream::Request request);

}  // namespace weir::gateway
