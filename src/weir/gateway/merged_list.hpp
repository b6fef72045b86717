// Several servers' prompts, resources or templates as one list, under names that cannot collide.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "weir/gateway/context.hpp"

namespace weir::gateway {

struct ListEntry {
  std::shared_ptr<upstream::Server> server;
  /// The server's own object.
  json::Document item;
  /// Its name, URI or URI template: as the server knows it, and as hosts do.
  std::string original;
  std::string exposed;
};

/// A URI that an earlier server has too is exposed as `weir:SERVER:URI`.
std::string qualified_prefix(const std::string& server);

/// With `fresh`, servers that are running are asked again.
async::Task<std::vector<ListEntry>> merged_list(const Context& context, upstream::ListKind kind, bool fresh);

/// The page of the list that `cursor` names, within the budget.
protocol::Reply page_of(const std::vector<ListEntry>& entries, const upstream::ListKind& kind,
                        json::Value cursor, const results::Budget& budget);

}  // namespace weir::gateway
