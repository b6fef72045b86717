// One server's entry in a host's file, in any host's spelling.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::setup {

/// The keys that say how to reach a remote server.
constexpr std::array<std::string_view, 10> remote_keys = {
    "type",         "transportType",    "url",
    "httpUrl",      "serverUrl",        "headers",
    "http_headers", "env_http_headers", "bearer_token_env_var",
    "oauth"};

/// The keys that list the only tools that the host offers.
constexpr std::array<std::string_view, 3> allow_keys = {"includeTools", "enabled_tools", "tools"};

/// With it, no call tool can get round the host's rules. It also marks an entry as setup's work.
constexpr std::string_view keep_names_flag = "--keep-names";

/// Files of entries that setup took out of a host's file lie in this folder of weir's.
constexpr std::string_view servers_folder = "/servers/";
/// The name of such a file ends so if it holds one remote server, whose other settings stayed behind.
constexpr std::string_view remote_suffix = ".remote.json";

/// The object that holds the command or the URL: the entry itself, or in Cline its `transport`.
json::Value endpoint_of(json::Value entry);

/// The program and its arguments; empty for a remote server.
std::vector<std::string> command_of(json::Value entry);
/// Absent for a local server.
json::Value url_of(json::Value entry);
bool is_disabled(json::Value entry);

/// An entry that runs `weir run`.
struct Wrapper {
  /// Where the server's own command starts in the entry's; 0 if it has none.
  std::size_t command_at = 0;
  /// The file of servers that setup wrote for it, if any.
  std::string servers_file;
  /// It is as setup writes it, not the user's own work.
  bool by_setup = false;

  bool is_shared() const { return !servers_file.empty() && !servers_file.ends_with(remote_suffix); }
};

std::optional<Wrapper> wrapper_of(json::Value entry);

/// One word of a command, with whatever may be a secret masked.
std::string masked(const std::string& word, const std::string& previous);

/// The entry's command or URL, fit for a terminal, with whatever may be a secret masked.
std::string describe(json::Value entry);

}  // namespace weir::setup
