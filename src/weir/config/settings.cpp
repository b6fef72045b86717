#include "weir/config/settings.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/config/host_file.hpp"
#include "weir/config/section.hpp"
#include "weir/config/variables.hpp"

namespace weir::config {
namespace {

using results::smallest_budget;

void read_filter(Section& section, catalog::Filter& filter) {
  assign(filter.allow, section.list("allow"));
  assign(filter.deny, section.list("deny"));
}

transport::Command read_command(Section& section) {
  transport::Command command;
  assign(command.arguments, section.list("command"));
  for (std::string& argument : section.list("args").value_or(std::vector<std::string>())) {
    command.arguments.push_back(std::move(argument));
  }
  command.environment = section.text_table("env");
  assign(command.folder, section.text("cwd"));
  return command;
}

transport::Remote read_remote(Section& section) {
  transport::Remote remote{.name = section.name()};
  assign(remote.url, section.text("url"));
  std::ranges::copy(section.text_table("headers"), std::back_inserter(remote.headers));
  assign(remote.sse, section.flag("sse"));
  assign(remote.proxy, section.text("proxy"));
  assign(remote.ca_file, section.text("ca_file"));
  section.table("oauth", [&](Section& oauth) {
    assign(remote.oauth.client_id, oauth.text("client_id"));
    assign(remote.oauth.client_secret, oauth.text("client_secret"));
    assign(remote.oauth.client_metadata_url, oauth.text("client_metadata_url"));
    assign(remote.oauth.scope, oauth.text("scope"));
    assign(remote.oauth.redirect_port, oauth.number("redirect_port", 1, 65535));
  });
  return remote;
}

void read_server(Section& section, Config& config) {
  Server server{.name = section.name()};
  const transport::Command command = read_command(section);
  const transport::Remote remote = read_remote(section);
  if (command.arguments.empty() == remote.url.empty()) {
    section.reject("needs either command or url");
  }
  server.endpoint = remote.url.empty() ? decltype(server.endpoint)(command) : remote;
  if (const auto era = section.choice("era", {"legacy", "modern"})) {
    server.era = era == "modern" ? protocol::Era::modern : protocol::Era::legacy;
  }
  assign(server.timeout, section.number("timeout", 1));
  read_filter(section, server.filter);
  expand(server, Spelling::common, section.file());
  std::string& path = remote.url.empty() ? std::get<transport::Command>(server.endpoint).folder
                                         : std::get<transport::Remote>(server.endpoint).ca_file;
  path = section.file().resolve(path);
  if (!section.flag("disabled").value_or(false)) {
    config.servers.push_back(std::move(server));
  }
}

void import_servers(Section& top, Config& config) {
  for (const std::string& path : top.list("import").value_or(std::vector<std::string>())) {
    auto servers = File::read(top.file().resolve(path)).and_then(read_host_servers);
    if (servers) {
      std::ranges::move(*servers, std::back_inserter(config.servers));
    } else {
      top.reject("import: " + servers.error().message);
    }
  }
}

catalog::ViewArguments read_view_arguments(Section& section) {
  catalog::ViewArguments arguments;
  const std::map<std::string, bool*> known = {
      {"fields", &arguments.fields}, {"sql", &arguments.sql}, {"tail_lines", &arguments.tail_lines}};
  for (const std::string& name : section.list("arguments").value_or(std::vector<std::string>())) {
    if (const auto found = known.find(name); found != known.end()) {
      *found->second = true;
    } else {
      section.reject(fmt::format("arguments takes fields, sql and tail_lines, not '{}'", name));
    }
  }
  return arguments;
}

void read_tool(Section& section, Config& config) {
  ToolSettings& settings = config.tools.emplace_back(ToolSettings{.tool = section.name()});
  assign(settings.view.fields, section.list("fields"));
  assign(settings.view.drop, section.list("drop"));
  assign(settings.view.sql, section.text("sql"));
  settings.view.tail_lines = section.number("tail_lines", 1);
  settings.view.max_rows = section.number("max_rows", 1);
  assign(settings.view.store, section.flag("store"));
  settings.budget = section.number("budget", smallest_budget.tokens);
  settings.follow_pages = section.number("follow_pages", 1, 1000);
  assign(settings.fetch_one_more, section.flag("fetch_one_more"));

  catalog::Override& listing =
      config.catalog.overrides.emplace_back(catalog::Override{.tool = section.name()});
  listing.description = section.text("description");
  listing.risk = catalog::parse_risk(section.choice("risk", {"read", "write", "risky"}).value_or(""));
  assign(listing.pinned, section.flag("pin"));
  assign(listing.exempt, section.flag("exempt"));
  listing.view_arguments = read_view_arguments(section);
}

void read_catalog(Section& section, Config& config) {
  assign(
      config.catalog.mode,
      catalog::parse_mode(section.choice("mode", {"auto", "full", "lean", "merged", "search"}).value_or("")));
  assign(config.catalog.budget, section.number("budget", 500));
  assign(config.catalog.longest_name, section.number("longest_name", 16, 128));
  read_filter(section, config.catalog.filter);
  assign(config.toolset, section.text("toolset"));
  assign(config.phases_change_list, section.flag("phases_change_list"));
}

template <class Group>
void read_group(Section& section, Group& group) {
  assign(group.description, section.text("description"));
  assign(group.tools, section.list("tools"));
  if (group.name.empty() || group.tools.empty()) {
    section.reject("needs a name and a list of tools");
  }
}

void read_groups(Section& top, Config& config) {
  config.toolsets = top.list_table("toolsets");
  for (const auto& [name, tools] : config.toolsets) {
    if (tools.empty()) {
      top.reject(fmt::format("the toolset '{}' names no tools", name));
    }
  }
  top.named_tables("families", [&](Section& section) {
    read_group(section, config.catalog.families.emplace_back(catalog::Family{.name = section.name()}));
  });
  top.table_array("select", [&](Section& section) {
    search::KeywordRule& rule = config.catalog.keyword_rules.emplace_back();
    assign(rule.words, section.list("words"));
    assign(rule.tools, section.list("tools"));
    if (rule.words.empty() || rule.tools.empty()) {
      section.reject("needs a list of words and a list of tools");
    }
  });
  top.table_array("phases", [&](Section& section) {
    catalog::Phase& phase = config.catalog.phases.emplace_back();
    assign(phase.name, section.text("name"));
    assign(phase.after, section.list("after"));
    read_group(section, phase);
  });
}

void read_host(Section& section, hosts::Profile& profile) {
  assign(profile.clients, section.list("clients"));
  assign(profile.versions, section.list("versions"));
  assign(profile.models, section.list("models"));
  assign(profile.max_bytes, section.number("max_bytes", smallest_budget.bytes));
  assign(profile.max_error_bytes, section.number("max_error_bytes", smallest_budget.error_bytes));
  assign(profile.max_lines, section.number("max_lines", smallest_budget.lines));
  assign(profile.read_by_scripts, section.flag("read_by_scripts"));
  assign(profile.has_tool_search, section.flag("has_tool_search"));
}

void read_store(Section& section, Config& config) {
  if (const auto written = section.text("location")) {
    if (const auto location = expand(*written, Spelling::common, section.file())) {
      config.store = contains(*location, "://") ? *location : section.file().resolve(*location);
    } else {
      section.reject("location: " + location.error().message);
    }
  }
  if (const auto hours = section.number("keep_hours", 1, 100'000)) {
    config.retention.keep_for = std::chrono::hours(*hours);
  }
  if (const auto megabytes = section.number("max_mb", 1)) {
    config.retention.max_bytes = *megabytes << 20U;
  }
}

void read_lint(Section& section, lint::Settings& settings) {
  for (const lint::Rule& rule : lint::rules()) {
    section.table(std::string(rule.id), [&](Section& table) {
      lint::Choice& choice = settings[std::string(rule.id)];
      choice.level =
          lint::parse_level(table.choice("level", {"off", "note", "warning", "error"}).value_or(""));
      choice.limit = rule.limit ? table.number("limit", 1) : std::nullopt;
      assign(choice.ignore, table.list("ignore"));
    });
  }
}

}  // namespace

Result<> read_settings(const File& file, Config& config) {
  return Section::read(file, [&](Section& top) {
    assign(config.budget, top.number("budget", smallest_budget.tokens));
    assign(config.host, top.text("host"));
    assign(config.transparent, top.flag("transparent"));
    import_servers(top, config);
    top.named_tables("servers", [&](Section& section) { read_server(section, config); });
    top.named_tables("tools", [&](Section& section) { read_tool(section, config); });
    top.table("catalog", [&](Section& section) { read_catalog(section, config); });
    read_groups(top, config);
    top.named_tables("hosts",
                     [&](Section& section) { read_host(section, config.profiles.edit(section.name())); });
    top.table("serve", [&](Section& section) { read_serving(section, config.serving); });
    top.table("store", [&](Section& section) { read_store(section, config); });
    top.table("stats", [&](Section& section) { assign(config.keeps_stats, section.flag("enabled")); });
    top.table("lint", [&](Section& section) { read_lint(section, config.lint); });
  });
}

}  // namespace weir::config
