#include "weir/cli/tool_options.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "weir/base/system.hpp"

namespace weir::cli {
namespace {

using Sources = std::vector<catalog::Source>;

/// A tools/list result, the response around one, or its bare array.
Result<Sources> read_saved(const std::string& path) {
  const Result<std::string> text = read_file(path);
  if (!text) {
    return fail(text.error());
  }
  const auto saved = json::Document::parse(*text);
  if (!saved) {
    return fail("{}: {}", path, saved.error().message);
  }
  const json::Value result = (*saved)["result"] ? (*saved)["result"] : saved->root();
  const json::Value tools = result.is_array() ? result : result["tools"];
  if (!tools.is_array()) {
    return fail("{} has no \"tools\" array; save one with weir tools --transparent --json", path);
  }
  return Sources{{.server = std::filesystem::path(path).stem(),
                  .tools = saved->part(tools),
                  .instructions = result["instructions"].string()}};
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
