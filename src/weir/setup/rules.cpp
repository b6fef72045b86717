#include "weir/setup/rules.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/host_file.hpp"
#include "weir/setup/entry.hpp"

namespace weir::setup {
namespace {

namespace fs = std::filesystem;

/// The strings, or the keys, at a dotted path in which `*` stands for every member or element.
void gather(json::Value value, std::string_view path, std::vector<std::string>& found) {
  const std::string_view step = path.substr(0, path.find('.'));
  const std::string_view rest = path.substr(std::min(step.size() + 1, path.size()));
  if (step == "*" || (step.empty() && value.is_array())) {
    for (const json::Value inner : value) {
      gather(inner, rest, found);
    }
  } else if (!step.empty()) {
    gather(value[step], rest, found);
  } else if (value.is_string()) {
    found.push_back(value.string());
  } else {
    std::ranges::transform(value, std::back_inserter(found), &json::Value::key);
  }
}

class Reader {
public:
  /// Gathers patterns from the file, if there is one.
  std::optional<config::File> read(const fs::path& path, std::initializer_list<std::string_view> places) {
    std::error_code missing;
    if (!fs::exists(path, missing)) {
      return std::nullopt;
    }
    auto file = config::File::read(path);
    if (!file) {
      rules.patterns.emplace_back("*");
      return std::nullopt;
    }
    for (const std::string_view place : places) {
      gather(file->root(), place, rules.patterns);
    }
    return *std::move(file);
  }

  void read_gemini_settings(const fs::path& path) {
    read(path.parent_path() / "mcp-server-enablement.json", {""});
    read_gemini_policies(path.parent_path() / "policies");
    const auto file = read(path, {"tools.exclude", "excludeTools", "tools.allowed", "tools.core",
                                  "mcp.excluded", "excludeMCPServers"});
    const json::Value root = file ? file->root() : json::Value();
    gather(root, "tools.exclude", rules.denied_tools);
    gather(root, "excludeTools", rules.denied_tools);
    // These concern every server: by leaving it out, or by a tool's bare name.
    if (root["mcp"]["allowed"] || root["allowMCPServers"] || !root["tools"]["confirmationRequired"].empty()) {
      rules.patterns.emplace_back("*");
    }
    std::vector<std::string> policies;
    gather(root, "policyPaths", policies);
    gather(root, "adminPolicyPaths", policies);
    for (const std::string& policy : policies) {
      read_gemini_policies(file->resolve(policy));
    }
  }

  void read_claude_settings(const fs::path& path) {
    const auto file = read(path, {});
    for (const char* list : {"allowedMcpServers", "deniedMcpServers"}) {
      for (const json::Value rule : file ? file->root()[list] : json::Value()) {
        rules.concern_urls |= rule["serverUrl"].is_string();
        if (rule["serverCommand"]) {
          gather(rule, "serverCommand", rules.commands.emplace_back());
        }
      }
    }
  }

  Rules rules;

private:
  void read_gemini_policies(const fs::path& path) {
    std::error_code no_folder;
    for (const fs::path& inner : fs::directory_iterator(path, no_folder)) {
      if (inner.extension() == ".toml") {
        read_gemini_policies(inner);
      }
    }
    if (no_folder) {
      read(path, {"rule.*.toolName", "rule.*.mcpName"});
    }
  }
};

void add_server_names(const std::string& path, std::vector<std::string>& names) {
  const auto file = config::File::read(path);
  for (const json::Value entry : file ? config::server_table(file->root()) : json::Value()) {
    names.push_back(entry.key());
    if (const auto wrapper = wrapper_of(entry);
        wrapper && wrapper->is_shared() && wrapper->servers_file != path) {
      add_server_names(wrapper->servers_file, names);
    }
  }
}

std::vector<std::string> claude_settings(const Places& places) {
  return {environment_variable("CLAUDE_CONFIG_DIR").value_or(places.home + "/.claude") + "/settings.json",
          places.project + "/.claude/settings.json", places.project + "/.claude/settings.local.json",
          "/etc/claude-code/managed-settings.json",
          "/Library/Application Support/ClaudeCode/managed-settings.json"};
}

/// Hosts respell a server's name in their tools' names.
std::string plain(std::string_view name) {
  std::string text = to_lower(name);
  std::ranges::replace_if(text, [](char c) { return !is_alnum(c) && c != '*'; }, '_');
  return text;
}

}  // namespace

bool Rules::may_concern(const std::string& server) const {
  const std::string name = plain(server);
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    const std::string text = plain(pattern);
    const std::string before_star = text.substr(0, text.find('*'));
    return contains(text, name) || (before_star != text && (name.starts_with(before_star) ||
                                                            ("mcp_" + name).starts_with(before_star)));
  });
}

bool Rules::may_concern(const std::vector<std::string>& command) const {
  // Only the host knows what a variable stands for.
  const auto may_equal = [](const std::string& word, const std::string& ruled) {
    return word == ruled || contains(word, "${") || contains(ruled, "${");
  };
  return std::ranges::any_of(
      commands, [&](const auto& ruled) { return std::ranges::equal(command, ruled, may_equal); });
}

Rules read_rules(const HostFile& host_file, const Places& places) {
  const std::string& host = host_file.host;
  Reader reader;
  for (const HostFile& file : find_host_files(places, {host})) {
    if (file.is_project != host_file.is_project) {
      add_server_names(file.path, reader.rules.namesakes);
    }
    if (host == "gemini-cli") {
      reader.read_gemini_settings(file.path);
    } else if (host == "opencode") {
      reader.read(file.path,
                  {"tools", "permission", "agent.*.tools", "agent.*.permission", "permissions.*.action",
                   "policies.*.resource", "experimental.policies.*.resource"});
    }
  }
  if (host == "gemini-cli") {
    const std::string home = environment_variable("GEMINI_CLI_HOME").value_or(places.home);
    reader.read_gemini_settings(home + "/.gemini/settings.json");
    reader.read_gemini_settings(
        environment_variable("GEMINI_CLI_SYSTEM_SETTINGS_PATH").value_or("/etc/gemini-cli/settings.json"));
    reader.read_gemini_settings("/Library/Application Support/GeminiCli/settings.json");
  }
  if (host == "claude-code") {
    for (const std::string& path : claude_settings(places)) {
      reader.read_claude_settings(path);
    }
  }
  // A rule with arguments is on one of the host's own tools, such as its shell.
  for (auto* list : {&reader.rules.patterns, &reader.rules.denied_tools}) {
    std::erase_if(*list, [](const std::string& rule) { return contains(rule, "("); });
    std::ranges::sort(*list);
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  return reader.rules;
}

}  // namespace weir::setup
