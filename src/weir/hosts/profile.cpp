#include "weir/hosts/profile.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::hosts {
namespace {

/// With the smallest of the known caps.
Profile unmeasured(std::string name, std::vector<std::string> clients = {}) {
  return {.name = std::move(name), .clients = std::move(clients), .max_lines = 1900};
}

// The first match wins. Each cap leaves a margin for the host's own wrapper; docs/hosts.md has the hosts'
// limits.
std::vector<Profile> built_in() {
  return {
      {.name = "claude-code", .clients = {"claude-code"}, .max_bytes = 48000, .has_tool_search = true},
      {.name = "claude-desktop", .clients = {"claude-ai", "Anthropic/ClaudeAI"}, .max_bytes = 130000},
      // Codex picks its mode by the model, and gives a model that it does not know a smaller cap.
      {.name = "codex-code",
       .clients = {"codex-mcp-client"},
       .models = {"gpt-5.6-luna", "gpt-5.6-sol", "gpt-5.6-terra", "gpt-6-astra", "gpt-6-luna", "gpt-6-sol",
                  "gpt-6.1-sol", "gpt-6.1-terra", "gpt-6.2-astra", "gpt-6.2-sol", "gpt-6.3-astra",
                  "gpt-daybreak-blue-latest", "gpt-daybreak-red-latest", "codex-auto-review"},
       .max_bytes = 38000,
       .read_by_scripts = true,
       .has_tool_search = true},
      {.name = "codex-direct",
       .clients = {"codex-mcp-client"},
       .models = {"gpt-5.5"},
       .max_bytes = 38000,
       .has_tool_search = true},
      {.name = "codex", .clients = {"codex-mcp-client"}, .max_bytes = 11000, .has_tool_search = true},
      {.name = "gemini-cli", .clients = {"gemini-cli*"}, .max_bytes = 38000},
      {.name = "cursor", .clients = {"cursor-vscode"}, .max_bytes = 38000, .has_tool_search = true},
      {.name = "vscode", .clients = {"Visual Studio Code*"}},
      {.name = "copilot", .clients = {"github-copilot*"}, .has_tool_search = true},
      unmeasured("windsurf", {"Windsurf", "windsurf-client"}),
      {.name = "opencode-v2",
       .clients = {"opencode"},
       .versions = {"2.*"},
       .max_bytes = 48000,
       .max_lines = 1900,
       .read_by_scripts = true,
       .has_tool_search = true},
      {.name = "opencode", .clients = {"opencode"}, .max_bytes = 48000, .max_lines = 1900},
      {.name = "cline", .clients = {"Cline", "@cline/core"}},
      unmeasured("unknown"),
  };
}

}  // namespace

Profiles::Profiles() : profiles_(built_in()) {}

Profile& Profiles::edit(std::string_view name) {
  const auto found = std::ranges::find(profiles_, name, &Profile::name);
  return found != profiles_.end() ? *found
                                  : *profiles_.insert(profiles_.begin(), unmeasured(std::string(name)));
}

Result<const Profile*> Profiles::find(std::string_view name) const {
  std::vector<std::string> names;
  for (const Profile& profile : profiles_) {
    if (profile.name == name) {
      return &profile;
    }
    names.push_back(profile.name);
  }
  const auto meant = nearest(name, names);
  return fail("no host profile named '{}'; try {}", name, join(meant.empty() ? names : meant, ", "));
}

const Profile& Profiles::match(const Identity& identity) const {
  const auto found = std::ranges::find_if(profiles_, [&](const Profile& profile) {
    return matches_any_glob(profile.clients, identity.client) &&
           (profile.versions.empty() || matches_any_glob(profile.versions, identity.version)) &&
           (profile.models.empty() || matches_any_glob(profile.models, identity.model));
  });
  return found != profiles_.end() ? *found : profiles_.back();
}

}  // namespace weir::hosts
