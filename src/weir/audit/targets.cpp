#include "weir/audit/targets.hpp"

#include <algorithm>

#include "weir/gateway/identity.hpp"
#include "weir/setup/discover.hpp"

namespace weir::audit {
namespace {

bool is_same(const config::Server& a, const config::Server& b) {
  return gateway::listing_id(a) == gateway::listing_id(b) && a.problem == b.problem &&
         a.filter.allow == b.filter.allow && a.filter.deny == b.filter.deny;
}

void add(std::vector<Target>& targets, const config::Server& server, Use use) {
  const auto known =
      std::ranges::find_if(targets, [&](const Target& target) { return is_same(target.server, server); });
  (known != targets.end() ? *known : targets.emplace_back(Target{server})).uses.push_back(std::move(use));
}

}  // namespace

void add_hosts(Inputs& inputs, const std::vector<setup::HostFile>& files) {
  for (const setup::HostFile& file : files) {
    const setup::FoundHost found = setup::read_host(file);
    if (!found.servers) {
      inputs.notes.push_back(found.servers.error().message);
      continue;
    }
    for (const config::Server& server : *found.servers) {
      add(inputs.targets, server,
          {file.host, file.path, server.name, std::ranges::count(found.behind_weir, server.name) > 0});
    }
  }
}

}  // namespace weir::audit
