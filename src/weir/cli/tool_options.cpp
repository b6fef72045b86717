#include "weir/cli/tool_options.hpp"

#include <algorithm>
#include <utility>

#include "weir/audit/files.hpp"

namespace weir::cli {
namespace {

using Sources = std::vector<catalog::Source>;

Result<Sources> read_saved(const std::string& path) {
  return audit::read_saved_catalog(path).map(
      [](const audit::SurveyedServer& saved) { return Sources{saved.source()}; });
}

async::Task<Result<int>> copy_sources(gateway::LocalHost& host, Sources& sources) {
  sources = (co_await host.fleet())->sources();
  co_return 0;
}

}  // namespace

std::vector<Option> ToolOptions::options(std::vector<Option> own) {
  own.push_back({"--tools", &saved_file_, "A saved tools/list result, in place of any server", "FILE"});
  return gateway_.options(std::move(own));
}

Result<OfferedTools> ToolOptions::load() const {
  auto config = gateway_.load_settings();
  if (!config) {
    return fail(config.error());
  }
  config->catalog.single_server |= !saved_file_.empty();
  return (saved_file_.empty() ? ask_servers() : read_saved(saved_file_)).map([&](Sources sources) {
    return OfferedTools{std::move(sources),
                        gateway::catalog_options(*config, gateway::configured_key(*config)), config->budget};
  });
}

Result<Sources> ToolOptions::ask_servers() const {
  Sources sources;
  const auto listed =
      gateway_.with_local_host([&](gateway::LocalHost& host) { return copy_sources(host, sources); });
  if (!listed) {
    return fail(listed.error());
  }
  if (std::ranges::none_of(sources, [](const catalog::Source& source) { return source.failure.empty(); })) {
    return fail("{}", sources.front().failure);
  }
  return sources;
}

}  // namespace weir::cli
