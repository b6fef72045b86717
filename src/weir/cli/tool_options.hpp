// The options of the commands that only read tool definitions, from live servers or from a saved list.
#pragma once

#include <string>
#include <vector>

#include "weir/catalog/catalog.hpp"
#include "weir/cli/gateway_options.hpp"

namespace weir::cli {

struct OfferedTools {
  std::vector<catalog::Source> sources;
  /// As the gateway would build its catalog for the configured host.
  catalog::Options options;
  /// The most tokens in one reply.
  std::size_t budget;
};

class ToolOptions {
public:
  /// `own`, then these.
  std::vector<Option> options(std::vector<Option> own);

  /// Lists the servers' tools and ends the servers. It fails if none is available.
  Result<OfferedTools> load() const;

private:
  Result<std::vector<catalog::Source>> ask_servers() const;

  GatewayOptions gateway_;
  std::string saved_file_;
};

}  // namespace weir::cli
