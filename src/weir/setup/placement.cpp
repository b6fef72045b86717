#include "weir/setup/placement.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/setup/entry.hpp"

namespace weir::setup {
namespace {

constexpr std::array<std::string_view, 3> deny_keys = {"excludeTools", "disabled_tools", "disabledTools"};

bool has_any(json::Value entry, std::initializer_list<std::string_view> keys) {
  return std::ranges::any_of(keys,
                             [&](std::string_view key) { return entry[key] && !entry[key].is_false(); });
}

/// With no credential of its own, the entry may rely on a login that only the host holds.
bool carries_its_credential(json::Value entry) {
  static const RE2 credential("(?i)authorization|key|token|secret");
  const auto has_credential = [&](std::string_view key) {
    return std::ranges::any_of(endpoint_of(entry)[key], [](json::Value header) {
      return RE2::PartialMatch(header.key(), credential);
    });
  };
  const bool host_logs_in =
      has_any(entry, {"oauth", "auth", "authProviderType", "headersHelper", "oauth_resource", "scopes"});
  return !host_logs_in && (entry["bearer_token_env_var"] || has_credential("headers") ||
                           has_credential("http_headers") || has_credential("env_http_headers"));
}

/// Whether weir does with this setting what the host did.
bool is_portable(json::Value setting) {
  static const RE2 known(
      "transport|command|args|env|environment|cwd|timeout|description|disabled|enabled|trust|gallery|version|"
      "includeTools");
  const std::string key = setting.key();
  return RE2::FullMatch(key, known) || std::ranges::count(remote_keys, key) > 0 ||
         std::ranges::count(deny_keys, key) > 0 ||
         ((key == "autoApprove" || key == "alwaysAllow") && setting.empty());
}

}  // namespace

std::string reason_to_leave(json::Value entry, const Rules& rules) {
  const json::Value endpoint = endpoint_of(entry);
  const std::vector<std::string> command = command_of(entry);
  if (is_disabled(entry)) {
    return "it is disabled";
  }
  if (url_of(entry)) {
    if (endpoint["type"].is("ws") || url_of(entry).string().starts_with("ws") ||
        has_any(endpoint, {"env", "args", "env_vars"})) {
      return "its entry is of a form that setup does not know";
    }
    if (!carries_its_credential(entry)) {
      return "the host may hold its login";
    }
  } else if (command.empty() || command.front().empty() ||
             (endpoint["args"] && !endpoint["args"].is_array())) {
    return "its entry is of a form that setup does not know";
  } else if (const std::string& program = command.front();
             contains(program.substr(0, program.find('/')), " ")) {
    return "its command holds its arguments; move them to args";
  }
  return (url_of(entry) ? rules.concern_urls : rules.may_concern(command))
             ? "the host allows or denies it by its command or URL"
             : "";
}

std::string reason_to_keep_apart(json::Value entry, const Rules& rules) {
  if (rules.may_concern(entry.key())) {
    return "the host's rules may name it";
  }
  if (std::ranges::count(rules.namesakes, entry.key()) > 0) {
    return "another of the host's files has a server of this name";
  }
  const auto setting = std::ranges::find_if_not(entry, is_portable);
  return setting == entry.end() ? "" : fmt::format("only the host can apply its {}", (*setting).key());
}

}  // namespace weir::setup
