#include "weir/config/config.hpp"

#include <set>

#include "weir/base/text.hpp"
#include "weir/config/file.hpp"
#include "weir/config/host_file.hpp"
#include "weir/config/settings.hpp"

namespace weir::config {

Result<> load(const std::string& path, Config& config) {
  return File::read(path).and_then([&](const File& file) { return load(file, config); });
}

Result<> load(const File& file, Config& config) {
  if (!is_of_a_host(file)) {
    config.has_settings = true;
    return read_settings(file, config);
  }
  auto servers = read_host_servers(file);
  if (!servers) {
    return fail(servers.error());
  }
  config.servers = *std::move(servers);
  return {};
}

Result<> validate(const Config& config) {
  if (config.budget < results::smallest_budget.tokens) {
    return fail("the budget must be at least {} tokens", results::smallest_budget.tokens);
  }
  if (const auto profile = config.profiles.find(config.host); !config.host.empty() && !profile) {
    return fail(profile.error());
  }
  if (!config.toolset.empty() && !config.toolsets.contains(config.toolset)) {
    std::vector<std::string> names;
    names.reserve(config.toolsets.size());
    for (const auto& [name, tools] : config.toolsets) {
      names.push_back(name);
    }
    return fail("no toolset named '{}'; [toolsets] has {}", config.toolset,
                names.empty() ? "none" : join(names, ", "));
  }
  std::set<std::string_view> names;
  for (const Server& server : config.servers) {
    if (!names.insert(server.name).second) {
      return fail("two servers are named '{}'", server.name);
    }
  }
  return {};
}

results::Budget budget_for(std::size_t tokens, const hosts::Profile& profile) {
  return {.tokens = tokens,
          .bytes = profile.max_bytes,
          .error_bytes = std::min(profile.max_error_bytes, profile.max_bytes),
          .lines = profile.max_lines,
          .read_by_scripts = profile.read_by_scripts};
}

}  // namespace weir::config
