#include "weir/config/host_file.hpp"

#include <algorithm>
#include <filesystem>

#include "weir/base/system.hpp"
#include "weir/base/text.hpp"
#include "weir/config/variables.hpp"

namespace weir::config {
namespace {

/// Hosts name the same thing differently.
json::Value first_of(json::Value entry, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (entry[key] && !entry[key].is_null()) {
      return entry[key];
    }
  }
  return {};
}

std::string text_of(json::Value value) {
  return value.is_string() ? value.string() : std::string(value.raw());
}

std::vector<std::string> texts_of(json::Value value) {
  std::vector<std::string> texts;
  std::ranges::transform(value, std::back_inserter(texts), text_of);
  return value.is_string() ? std::vector{value.string()} : texts;
}

bool is_enabled(json::Value entry, json::Value root) {
  const auto is_named_in = [&](json::Value names) {
    return std::ranges::count(texts_of(names), entry.key()) > 0;
  };
  return entry.is_object() && !entry["disabled"].is_true() && !entry["enabled"].is_false() &&
         !is_named_in(root["mcp"]["excluded"]) &&
         (!root["mcp"]["allowed"].is_array() || is_named_in(root["mcp"]["allowed"]));
}

transport::Command read_command(json::Value entry) {
  transport::Command command{.arguments = texts_of(entry["command"]), .folder = entry["cwd"].string()};
  std::ranges::transform(entry["args"], std::back_inserter(command.arguments), text_of);
  for (const json::Value variable : first_of(entry, {"env", "environment"})) {
    if (!variable.is_null()) {
      command.environment[variable.key()] = text_of(variable);
    }
  }
  return command;
}

transport::Remote read_remote(json::Value entry, json::Value url) {
  transport::Remote remote{.url = url.string(), .sse = first_of(entry, {"type", "transportType"}).is("sse")};
  for (const json::Value header : first_of(entry, {"headers", "http_headers"})) {
    remote.headers.emplace_back(header.key(), text_of(header));
  }
  for (const json::Value header : entry["env_http_headers"]) {
    if (auto value = environment_variable(header.string())) {
      remote.headers.emplace_back(header.key(), *value);
    }
  }
  if (const auto token = environment_variable(entry["bearer_token_env_var"].string())) {
    remote.headers.emplace_back("Authorization", "Bearer " + *token);
  }
  remote.oauth.client_id = first_of(entry["oauth"], {"clientId", "client_id"}).string();
  remote.oauth.client_secret = first_of(entry["oauth"], {"clientSecret", "client_secret"}).string();
  remote.oauth.scope = join(texts_of(first_of(entry["oauth"], {"scope", "scopes"})), " ");
  return remote;
}

Result<> add_variable_file(const std::string& path, transport::Command& command) {
  const auto text = read_file(path);
  if (!text) {
    return fail(text.error());
  }
  for (std::string_view line : split(*text, '\n')) {
    line = trim(line);
    line.remove_prefix(line.starts_with("export ") ? line.find(' ') : 0);
    const auto equals = line.find('=');
    if (line.starts_with('#') || equals == std::string_view::npos) {
      continue;
    }
    const std::string_view value = trim(line.substr(equals + 1));
    const auto quote_end = value.starts_with('"') || value.starts_with('\'') ? value.rfind(value.front()) : 0;
    command.environment.emplace(trim(line.substr(0, equals)), quote_end > 0
                                                                  ? value.substr(1, quote_end - 1)
                                                                  : trim(value.substr(0, value.find(" #"))));
  }
  return {};
}

catalog::Filter read_filter(json::Value entry) {
  const json::Value allowed = first_of(entry, {"includeTools", "enabled_tools", "tools"});
  catalog::Filter filter{.deny =
                             texts_of(first_of(entry, {"excludeTools", "disabled_tools", "disabledTools"}))};
  if (allowed.is_array()) {
    filter.allow = texts_of(allowed);
    if (allowed.empty()) {
      filter.deny = {"*"};
    }
  }
  return filter;
}

Spelling spelling_of(const File& file) {
  if (!file.root()["mcpServers"]) {
    return file.root()["servers"] || file.root()["mcp"]["inputs"] ? Spelling::common : Spelling::braces;
  }
  return file.path().ends_with("/settings.json") || file.path() == "settings.json" ? Spelling::bare_too
                                                                                   : Spelling::common;
}

Server read_server(json::Value member, const File& file) {
  Server server{.name = member.key(), .filter = read_filter(member)};
  const json::Value entry = member["transport"].is_object() ? member["transport"] : member;
  if (const json::Value url = first_of(entry, {"httpUrl", "serverUrl", "url"}); url && !entry["command"]) {
    server.endpoint = read_remote(entry, url);
    std::get<transport::Remote>(server.endpoint).name = server.name;
  } else {
    server.endpoint = read_command(entry);
  }
  if (!file.is_toml()) {
    expand(server, spelling_of(file), file);
  }
  auto* command = std::get_if<transport::Command>(&server.endpoint);
  if (command != nullptr && command->arguments.empty()) {
    server.problem = fmt::format("{} gives it no command or url", file.place_of(member));
  } else if (command != nullptr && entry["envFile"]) {
    const auto added =
        expand(entry["envFile"].string(), Spelling::common, file).and_then([&](const std::string& path) {
          return add_variable_file(path, *command);
        });
    server.problem = added ? server.problem : added.error().message;
  }
  return server;
}

bool reads_file_again(const Server& server, const File& file) {
  const auto* command = std::get_if<transport::Command>(&server.endpoint);
  return command != nullptr && std::ranges::any_of(command->arguments, [&](std::string_view argument) {
           std::error_code missing;
           argument.remove_prefix(argument.starts_with("--config=") ? argument.find('=') + 1 : 0);
           return std::filesystem::equivalent(argument, file.path(), missing);
         });
}

}  // namespace

bool is_of_a_host(const File& file) {
  return !file.is_toml() || file.root()["mcp_servers"];
}

json::Value server_table(json::Value root) {
  for (const json::Value table :
       {root["mcpServers"], root["mcp_servers"], root["servers"], root["mcp"]["servers"], root["mcp"]}) {
    if (table.is_object()) {
      return table;
    }
  }
  return {};
}

Result<std::vector<Server>> read_host_servers(const File& file) {
  // Claude Code keeps a project's private servers in the user's file, and they take precedence.
  const json::Value project = file.root()["projects"][std::filesystem::current_path().string()]["mcpServers"];
  const json::Value table = server_table(file.root());
  if (!table && !project) {
    return fail("{} lists no servers: it has no mcpServers, servers or mcp", file.path());
  }
  std::vector<Server> servers;
  for (const json::Value entries : {table, project}) {
    for (const json::Value entry : entries) {
      std::erase_if(servers, [&](const Server& earlier) { return earlier.name == entry.key(); });
      if (!is_enabled(entry, file.root())) {
        continue;
      }
      if (Server server = read_server(entry, file); !reads_file_again(server, file)) {
        servers.push_back(std::move(server));
      }
    }
  }
  return servers;
}

}  // namespace weir::config
