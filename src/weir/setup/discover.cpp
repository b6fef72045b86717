#include "weir/setup/discover.hpp"

#include <algorithm>

#include "weir/config/host_file.hpp"
#include "weir/setup/entry.hpp"
#include "weir/setup/restore.hpp"

namespace weir::setup {
namespace {

bool is_listed_bare(const std::string& name, json::Value root) {
  return std::ranges::any_of(server_tables(root), [&](const Path& table) {
    const json::Value entry = value_at(root, table)[name];
    return entry && !wrapper_of(entry);
  });
}

}  // namespace

FoundHost read_host(const HostFile& file) {
  FoundHost found{.file = file};
  Draft draft;
  const auto root = draft.parse(file.path);
  if (root && server_tables(*root).empty()) {
    return found;
  }
  found.servers = restore(draft, file.path, Wrappers::all)
                      .and_then([&] { return config::File::parse(file.path, draft.edit(file.path).text()); })
                      .map([](const config::File& plain) {
                        // It fails only when the file lists no servers for this project.
                        return config::read_host_servers(plain).value_or(std::vector<config::Server>());
                      });
  if (found.servers) {
    for (const config::Server& server : *found.servers) {
      if (!is_listed_bare(server.name, *root)) {
        found.behind_weir.push_back(server.name);
      }
    }
  }
  return found;
}

std::vector<FoundHost> discover(const Places& places, const std::vector<std::string>& hosts) {
  std::vector<FoundHost> found;
  for (const HostFile& file : find_host_files(places, hosts)) {
    if (FoundHost host = read_host(file); !host.servers || !host.servers->empty()) {
      found.push_back(std::move(host));
    }
  }
  return found;
}

}  // namespace weir::setup
