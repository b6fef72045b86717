#include "weir/setup/wrap.hpp"

#include <algorithm>

#include "weir/config/variables.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/shaper.hpp"

namespace weir::setup {
namespace {

void add_references(json::Value value, json::Object& environment) {
  for (const std::string& reference : config::references_in(value.string())) {
    environment.set(config::variable_for(reference), reference);
  }
  for (const json::Value inner : value) {
    add_references(inner, environment);
  }
}

/// A list of the only tools to offer would hide the one that reads the rest of a result.
void offer_read_tool(const Spot& spot) {
  for (const std::string_view key : allow_keys) {
    const json::Value list = spot.entry[key];
    const auto covers = [](json::Value tool) { return tool.is("*") || tool.is(results::read_tool_name); };
    if (list.is_array() && !list.empty() && std::ranges::none_of(list, covers)) {
      spot.editor.insert_element(spot.path / std::string(key), list.size(),
                                 json::quote(results::read_tool_name));
    }
  }
}

void withdraw_read_tool(const Spot& spot) {
  for (const std::string_view key : allow_keys) {
    const json::Value list = spot.entry[key];
    if (list.is_array() && list.size() > 1 && list.at(list.size() - 1).is(results::read_tool_name)) {
      spot.editor.erase_element(spot.path / std::string(key), list.size() - 1);
    }
  }
}

/// Sets the members in order, adding any new one after the one before it.
void set_all(const Spot& spot, json::Value members, std::string sibling) {
  for (const json::Value member : members) {
    spot.editor.set(spot.path / member.key(), spot.editor.spell(member), sibling);
    sibling = member.key();
  }
}

/// Codex passes on only the variables that an entry lists.
std::vector<std::string> codex_variables(json::Value entry) {
  std::vector<std::string> names;
  std::ranges::transform(entry["env_http_headers"], std::back_inserter(names), &json::Value::string);
  if (entry["bearer_token_env_var"]) {
    names.push_back(entry["bearer_token_env_var"].string());
  }
  return names;
}

}  // namespace

Spot::Spot(Editor& file, const Path& table, json::Value server)
    : editor(file), name(server.key()), path(table / name), entry(endpoint_of(server)) {
  if (server["transport"].is_object()) {
    path.emplace_back("transport");
  }
}

json::Object launcher(const std::vector<std::string>& command, json::Value servers, bool is_opencode) {
  json::Object members;
  if (is_opencode) {
    members.set("type", "local").set("command", command);
  } else {
    members.set("command", command.front()).set("args", std::vector(command.begin() + 1, command.end()));
  }
  json::Object environment;
  add_references(servers, environment);
  return environment.empty() ? members : members.set(is_opencode ? "environment" : "env", environment);
}

void set_program(const Spot& spot, const std::string& program) {
  const Path command = spot.path / "command";
  if (spot.entry["command"].is_array()) {
    spot.editor.insert_element(command, 0, json::quote(program));
    spot.editor.erase_element(command, 1);
  } else {
    spot.editor.set(command, json::quote(program), "");
  }
}

void wrap_local(const Spot& spot, const std::vector<std::string>& weir) {
  std::vector<std::string> words;
  std::ranges::transform(weir, std::back_inserter(words),
                         [](const std::string& word) { return json::quote(word); });
  words.push_back(json::quote("--"));
  Path list = spot.path / "command";
  if (spot.entry["command"].is_string()) {
    words.push_back(spot.editor.source(list));
    words.erase(words.begin());
    set_program(spot, weir.front());
    list = spot.path / "args";
    if (!spot.entry["args"].is_array()) {
      spot.editor.set(list, "[]", "command");
    }
  }
  for (; !words.empty(); words.pop_back()) {
    spot.editor.insert_element(list, 0, words.back());
  }
  offer_read_tool(spot);
}

void unwrap_local(const Spot& spot, const Wrapper& wrapper, json::Value original) {
  const bool has_args = spot.entry["command"].is_string();
  const Path list = spot.path / (has_args ? "args" : "command");
  if (has_args) {
    spot.editor.set(spot.path / "command", spot.editor.element_source(list, wrapper.command_at - 1), "");
  }
  for (std::size_t i = 0; i < wrapper.command_at; ++i) {
    spot.editor.erase_element(list, 0);
  }
  if (has_args && spot.entry["args"].size() == wrapper.command_at && !endpoint_of(original)["args"]) {
    spot.editor.erase(list);
  }
  withdraw_read_tool(spot);
}

void wrap_remote(const Spot& spot, std::vector<std::string> weir, const std::string& servers_file,
                 Draft& draft) {
  json::Object endpoint;
  for (const json::Value member : spot.entry) {
    if (std::ranges::count(remote_keys, member.key()) > 0) {
      endpoint.set(member.key(), json::Raw{Editor("", false).spell(member)});
    }
  }
  const json::Document servers = json::Object().set(spot.name, endpoint).document();
  draft.write(servers_file, json::Object().set(moved_table().front(), servers).text() + '\n');

  weir.insert(weir.end(), {"--config", servers_file});
  const bool is_opencode = spot.entry["type"].is("remote");
  json::Object members = launcher(weir, servers.root(), is_opencode);
  if (spot.entry["type"] && !is_opencode) {
    members.set("type", "stdio");
  }
  if (const auto names = codex_variables(spot.entry); !names.empty()) {
    members.set("env_vars", names);
  }
  set_all(spot, members.document().root(), url_of(spot.entry).key());
  for (const std::string_view key : remote_keys) {
    if (key != "type") {
      spot.editor.erase_but_comments(spot.path / std::string(key));
    }
  }
  offer_read_tool(spot);
}

Result<> unwrap_remote(const Spot& spot, const Wrapper& wrapper, Draft& draft) {
  return draft.parse(wrapper.servers_file).map([&](json::Value root) {
    for (const json::Value endpoint : root[moved_table().front()]) {
      set_all(spot, endpoint, "command");
    }
    for (const char* key : {"command", "args", "env", "environment", "env_vars"}) {
      spot.editor.erase_but_comments(spot.path / key);
    }
    withdraw_read_tool(spot);
    draft.write(wrapper.servers_file, std::nullopt);
  });
}

}  // namespace weir::setup
