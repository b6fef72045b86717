#include "weir/setup/hosts.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "weir/base/system.hpp"

namespace weir::setup {
namespace {

namespace fs = std::filesystem;

struct Host {
  std::string name;
  std::vector<std::string> user_files;
  /// Relative to the project.
  std::vector<std::string> project_files;
};

/// Each of VS Code's profiles but the default one has a folder of its own.
std::vector<std::string> vscode_files(const std::vector<std::string>& user_folders) {
  std::vector<std::string> paths;
  for (const fs::path folder : user_folders) {
    paths.push_back(folder / "mcp.json");
    std::error_code no_profiles;
    for (const fs::path& profile : fs::directory_iterator(folder / "profiles", no_profiles)) {
      paths.push_back(profile / "mcp.json");
    }
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<Host> known_hosts(const Places& places) {
  const auto moved_by = [&](const std::string& variable, const std::string& under_home) {
    return environment_variable(variable).value_or(places.home + under_home);
  };
  const std::string xdg = moved_by("XDG_CONFIG_HOME", "/.config");
  const auto in_application_data = [&](std::initializer_list<std::string> names) {
    std::vector<std::string> paths;
    for (const std::string& name : names) {
      paths.push_back(fs::path(xdg) / name);
      paths.push_back(fs::path(places.home) / "Library/Application Support" / name);
    }
    return paths;
  };
  std::vector<std::string> cline = in_application_data(
      {"Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"});
  cline.push_back(moved_by("CLINE_MCP_SETTINGS_PATH", "/.cline/data/settings/cline_mcp_settings.json"));
  cline.push_back(places.home + "/.cline/mcp.json");
  return {
      {"claude-code", {moved_by("CLAUDE_CONFIG_DIR", "") + "/.claude.json"}, {".mcp.json"}},
      {"claude-desktop", in_application_data({"Claude/claude_desktop_config.json"}), {}},
      {"codex", {moved_by("CODEX_HOME", "/.codex") + "/config.toml"}, {".codex/config.toml"}},
      {"gemini-cli", {moved_by("GEMINI_CLI_HOME", "") + "/.gemini/settings.json"}, {".gemini/settings.json"}},
      {"cursor", {places.home + "/.cursor/mcp.json"}, {".cursor/mcp.json"}},
      {"vscode",
       vscode_files(in_application_data({"Code/User", "Code - Insiders/User"})),
       {".vscode/mcp.json"}},
      {"copilot", {moved_by("COPILOT_HOME", "/.copilot") + "/mcp-config.json"}, {".mcp.json"}},
      {"windsurf", {places.home + "/.codeium/windsurf/mcp_config.json", xdg + "/devin/mcp_config.json"}, {}},
      {"opencode",
       {xdg + "/opencode/opencode.json", xdg + "/opencode/opencode.jsonc"},
       {"opencode.json", "opencode.jsonc"}},
      {"cline", cline, {}},
  };
}

}  // namespace

Places Places::current() {
  return {.home = home_folder(),
          .project = fs::current_path(),
          .config = config_folder(),
          .state = state_folder()};
}

std::vector<std::string> host_names() {
  std::vector<std::string> names;
  std::ranges::transform(known_hosts({}), std::back_inserter(names), &Host::name);
  return names;
}

std::vector<HostFile> find_host_files(const Places& places, const std::vector<std::string>& hosts) {
  std::vector<HostFile> files;
  std::set<fs::path> seen;
  const auto add = [&](const Host& host, const fs::path& path, bool is_project) {
    std::error_code missing;
    if (fs::is_regular_file(path, missing) && seen.insert(fs::canonical(path, missing)).second) {
      files.push_back({.host = host.name, .path = fs::absolute(path), .is_project = is_project});
    }
  };
  for (const Host& host : known_hosts(places)) {
    if (!hosts.empty() && std::ranges::count(hosts, host.name) == 0) {
      continue;
    }
    for (const std::string& path : host.user_files) {
      add(host, path, false);
    }
    for (const std::string& path : host.project_files) {
      add(host, fs::path(places.project) / path, true);
    }
  }
  return files;
}

std::vector<Path> server_tables(json::Value root) {
  std::vector<Path> tables = {{"mcpServers"}, {"mcp_servers"}, {"servers"}, {"mcp", "servers"}, {"mcp"}};
  // Claude Code keeps each project's private servers in the user's file.
  for (const json::Value project : root["projects"]) {
    if (!project["mcpServers"].empty()) {
      tables.push_back({"projects", project.key(), "mcpServers"});
    }
  }
  std::erase_if(tables, [&](const Path& path) { return !value_at(root, path).is_object(); });
  return tables;
}

json::Value value_at(json::Value root, const Path& path) {
  for (const std::string& key : path) {
    root = root[key];
  }
  return root;
}

}  // namespace weir::setup
