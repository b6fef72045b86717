#include "weir/audit/targets.hpp"

#include <algorithm>
#include <filesystem>
#include <span>

#include "weir/audit/variables.hpp"
#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/host_file.hpp"
#include "weir/config/remote.hpp"
#include "weir/gateway/identity.hpp"
#include "weir/setup/discover.hpp"

namespace weir::audit {
namespace {

using Servers = std::vector<config::Server>;

/// For a server with no timeout of its own. Nobody is there to cancel, as a host would.
constexpr std::chrono::seconds default_patience{30};
/// Files may name each other in a circle.
constexpr int deepest_wrapping = 3;

bool is_same(const config::Server& a, const config::Server& b) {
  return gateway::listing_id(a) == gateway::listing_id(b) && a.problem == b.problem &&
         a.filter.allow == b.filter.allow && a.filter.deny == b.filter.deny;
}

const transport::Command* weir_command(const config::Server& server) {
  const auto* command = std::get_if<transport::Command>(&server.endpoint);
  const bool is_weir = command != nullptr && command->arguments.size() > 1 &&
                       command->arguments[1] == "run" &&
                       std::filesystem::path(command->arguments[0]).filename() == "weir";
  return is_weir ? command : nullptr;
}

/// As `--flag VALUE` or `--flag=VALUE`.
std::vector<std::string> values_of(std::span<const std::string> words, const std::string& flag) {
  std::vector<std::string> values;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == flag && i + 1 < words.size()) {
      values.push_back(words[++i]);
    } else if (words[i].starts_with(flag + '=')) {
      values.push_back(words[i].substr(flag.size() + 1));
    }
  }
  return values;
}

Result<Servers> servers_in_file(const transport::Command& weir) {
  const auto named = values_of(weir.arguments, "--config");
  const std::string path = named.empty()
                               ? environment_variable("WEIR_CONFIG").value_or(config_folder() + "/weir.toml")
                               : named.back();
  config::Config config;
  return config::load(std::filesystem::path(weir.folder) / path, config).map([&] {
    for (config::Server& server : config.servers) {
      config::name_login_command(server, std::filesystem::path(weir.folder) / path);
      if (auto* command = std::get_if<transport::Command>(&server.endpoint)) {
        command->environment.insert(weir.environment.begin(), weir.environment.end());
        command->folder = command->folder.empty() ? weir.folder : command->folder;
      }
    }
    return std::move(config.servers);
  });
}

/// The servers that an entry of the user's own making has weir run.
Result<Servers> servers_behind(config::Server entry, const transport::Command& weir) {
  const ScopedVariables variables(weir.environment);
  const auto& words = weir.arguments;
  if (const auto dashes = std::ranges::find(words, "--"); words.end() - dashes > 1) {
    std::get<transport::Command>(entry.endpoint).arguments.assign(dashes + 1, words.end());
  } else if (const auto urls = values_of(words, "--url"); !urls.empty()) {
    const auto remote = config::remote_server(urls.back(), values_of(words, "--header"));
    if (!remote) {
      return fail(remote.error());
    }
    entry.endpoint = remote->endpoint;
    entry.problem = entry.problem.empty() ? remote->problem : entry.problem;
  } else {
    return servers_in_file(weir);
  }
  return Servers{std::move(entry)};
}

void add_target(std::vector<Target>& targets, const config::Server& server, Use use) {
  const auto known = std::ranges::find_if(targets, [&](const Target& target) {
    // A host that lists one server twice pays for it twice.
    return is_same(target.server, server) && !target.uses.empty() &&
           std::ranges::count(target.uses, use.file, &Use::file) == 0;
  });
  Target& target = known != targets.end() ? *known : targets.emplace_back(Target{server});
  if (!use.file.empty()) {
    use.name = server.name;
    target.uses.push_back(std::move(use));
  }
}

void add_through_weir(Inputs& inputs, config::Server server, Use use, int depth) {
  if (const transport::Command* weir = weir_command(server)) {
    use.behind_weir = true;
    const auto behind = depth < deepest_wrapping ? servers_behind(server, *weir)
                                                 : fail("weir's configurations name each other in a circle");
    if (behind) {
      for (const config::Server& inner : *behind) {
        add_through_weir(inputs, inner, use, depth + 1);
      }
      return;
    }
    server.problem = behind.error().message;
  }
  if (server.timeout == config::Server().timeout) {
    server.timeout = default_patience;
  }
  add_target(inputs.targets, server, std::move(use));
}

}  // namespace

void add_server(Inputs& inputs, const config::Server& server, const Use& use) {
  add_through_weir(inputs, server, use, 0);
}

void add_host(Inputs& inputs, const setup::HostFile& file) {
  setup::FoundHost found = setup::read_host(file);
  // A lost file of setup's must not hide the host's other servers.
  if (config::Config as_written; !found.servers && config::load(file.path, as_written)) {
    found.servers = std::move(as_written.servers);
  }
  if (!found.servers) {
    inputs.notes.push_back(found.servers.error().message);
    return;
  }
  for (config::Server& server : *found.servers) {
    const bool behind_weir = std::ranges::count(found.behind_weir, server.name) > 0;
    if (!behind_weir) {
      config::name_login_command(server, file.path);
    }
    add_server(
        inputs, server,
        {.host = file.host, .file = file.path, .behind_weir = behind_weir, .is_project = file.is_project});
  }
}

bool is_host_file(const std::string& path) {
  const auto file = config::File::read(path);
  return file && config::is_of_a_host(*file);
}

}  // namespace weir::audit
