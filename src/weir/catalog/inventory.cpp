#include "weir/catalog/inventory.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/names.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/json/build.hpp"

namespace weir::catalog {
namespace {

Tool tool_from(const Source& source, json::Value definition) {
  const json::Value meta = definition["_meta"];
  const json::Value audiences = meta["ui"]["visibility"];
  const bool app_only = audiences.is_array() &&
                        std::ranges::none_of(audiences, [](json::Value who) { return who.is("model"); });
  return {
      .server = source.server,
      .original_name = definition["name"].string(),
      .definition = source.tools.part(definition),
      .risk = declared_risk(definition),
      .app = app_only || meta["ui"]["resourceUri"] || meta["ui/resourceUri"] || meta["openai/outputTemplate"],
      .app_only = app_only};
}

/// With the required members of object parameters, since some servers group their ids under `path`.
std::vector<std::string> parameter_names(std::span<const Tool> tools) {
  std::vector<std::string> names;
  for (const Tool& tool : tools) {
    for (Parameter& parameter : parameters_of(schema_of(tool))) {
      names.push_back(std::move(parameter.name));
      for (const json::Value inner :
           parameter.schemas.empty() ? json::Value() : parameter.schemas[0]["required"]) {
        names.push_back(inner.string());
      }
    }
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

bool passes(const Filter& filter, const Tool& tool) {
  return (filter.allow.empty() || matches(filter.allow, tool)) && !matches(filter.deny, tool);
}

bool is_reachable(const Tool& tool, const Options& options) {
  const auto own = options.server_filters.find(tool.server);
  return passes(options.filter, tool) && (own == options.server_filters.end() || passes(own->second, tool)) &&
         (options.toolset.empty() || matches(options.toolset, tool));
}

void apply(const Override& override, Tool& tool) {
  if ((!override.server.empty() && override.server != tool.server) || !matches(override.tool, tool)) {
    return;
  }
  if (override.description) {
    tool.description = override.description;
  }
  tool.risk = override.risk.value_or(tool.risk);
  tool.pinned |= override.pinned;
  tool.exempt |= override.exempt;
  const auto adds = [&tool](bool asked, std::string_view name) {
    return asked && !has_parameter(schema_of(tool), name);
  };
  tool.view_arguments.fields |= adds(override.view_arguments.fields, "fields");
  tool.view_arguments.sql |= adds(override.view_arguments.sql, "sql");
  tool.view_arguments.tail_lines |= adds(override.view_arguments.tail_lines, "tail_lines");
}

}  // namespace

Inventory::Inventory(std::vector<Source> sources, Options options) : options_(std::move(options)) {
  std::ranges::sort(sources, {}, &Source::server);
  for (const Source& source : sources) {
    read(source);
  }
  // Before filtering, so that denying a tool never hands its name to another.
  assign_names();
  note_unused_settings();
  std::erase_if(tools_, [this](const Tool& tool) { return !is_reachable(tool, options_); });
  for (const Override& override : options_.overrides) {
    for (Tool& tool : tools_) {
      apply(override, tool);
    }
  }
  build_lookups();
}

void Inventory::read(const Source& source) {
  servers_.push_back({source.server, source.instructions, source.failure});
  const std::size_t first = tools_.size();
  std::unordered_set<std::string> seen;
  for (const json::Value definition : source.tools.root()) {
    Tool tool = tool_from(source, definition);
    const auto warn = [&](std::string_view fault) {
      warnings_.push_back(
          fmt::format("{}: tool \"{}\" {}", source.server, utf8::printable(tool.original_name), fault));
    };
    if (tool.original_name.empty()) {
      warn("has no name, and is left out");
    } else if (!seen.insert(tool.original_name).second) {
      warn("is listed twice; the first is used");
    } else {
      if (!schema_of(tool)) {
        warn("has no input schema, or one over 1 MB; it is listed as taking any object");
      }
      tools_.push_back(std::move(tool));
    }
  }
  const std::span added = std::span(tools_).subspan(first);
  const auto names = std::make_shared<const std::vector<std::string>>(parameter_names(added));
  for (Tool& tool : added) {
    tool.parameter_names = names;
  }
}

void Inventory::assign_names() {
  for (const std::string& extra : options_.extra_definitions) {
    taken_.insert(json::Document::of(extra)["name"].string());
  }
  const auto offer = [this](Tool& tool, const std::string& name) {
    if (tool.name.empty() && taken_.insert(name).second) {
      tool.name = name;
    }
  };
  // `a` + `b_c` must not take the name of `a_b` + `c` while that server is down.
  const auto intrudes = [this](const Tool& tool, const std::string& name) {
    return std::ranges::any_of(servers_, [&](const Server& other) {
      return other.name.size() > tool.server.size() && name.starts_with(other.name) &&
             name[other.name.size()] == '_';
    });
  };
  // A name that needed no change has the first claim.
  for (const bool may_differ : {false, true}) {
    for (Tool& tool : tools_) {
      const std::string name = exposed_name(tool.server, tool.original_name, options_);
      const bool is_unchanged =
          name == (options_.single_server ? "" : tool.server + '_') + tool.original_name;
      if (!tool.app_only && (may_differ || is_unchanged) && !intrudes(tool, name)) {
        offer(tool, name);
      }
    }
  }
  for (Tool& tool : tools_) {
    // A host lets an app call only what is listed, and the app knows only the original name.
    if (tool.app_only && is_legal_name(tool.original_name)) {
      offer(tool, tool.original_name);
    }
    for (std::string salted = tool.original_name; tool.name.empty(); salted += '_') {
      offer(tool, distinct_name(tool.server, salted, options_));
    }
  }
}

void Inventory::note_unused_settings() {
  if (std::ranges::any_of(servers_, [](const Server& server) { return !server.failure.empty(); })) {
    return;
  }
  const auto check = [this](std::string_view setting, const Globs& globs) {
    for (const std::string& glob : globs) {
      if (glob != "*" &&
          std::ranges::none_of(tools_, [&glob](const Tool& tool) { return matches(glob, tool); })) {
        warnings_.push_back(fmt::format("{}: \"{}\" matches no tool", setting, glob));
      }
    }
  };
  check("allow", options_.filter.allow);
  check("deny", options_.filter.deny);
  check("toolset", options_.toolset);
  for (const auto& [server, filter] : options_.server_filters) {
    check(server + ": allow", filter.allow);
    check(server + ": deny", filter.deny);
  }
  for (const Override& override : options_.overrides) {
    check("tool settings", {override.tool});
  }
  for (const Family& family : options_.families) {
    check("family " + family.name, family.tools);
  }
  for (const Phase& phase : options_.phases) {
    check("phase " + phase.name, phase.tools);
    check("phase " + phase.name, phase.after);
  }
}

void Inventory::build_lookups() {
  std::unordered_map<std::string_view, const Tool*> known_to_apps;
  for (Server& server : servers_) {
    server.tools = std::ranges::equal_range(tools_, server.name, {}, &Tool::server);
    const bool has_app = std::ranges::any_of(server.tools, &Tool::app);
    for (const Tool& tool : server.tools) {
      by_name_.emplace(tool.name, &tool);
      if (!tool.app_only) {
        findable_.push_back(&tool);
      }
      // Of two servers' apps, neither may reach the other's tool.
      if (has_app && !is_taken(tool.original_name) &&
          !known_to_apps.emplace(tool.original_name, &tool).second) {
        known_to_apps[tool.original_name] = nullptr;
      }
    }
  }
  by_name_.merge(known_to_apps);
}

const Tool* Inventory::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

std::vector<const Tool*> Inventory::meant_by(std::string_view name) const {
  if (const Tool* tool = find(name); tool != nullptr && tool->name == name && !tool->app_only) {
    return {tool};
  }
  std::vector<const Tool*> meant;
  // The exposed name of a denied tool must not lead to another tool.
  if (!is_taken(std::string(name))) {
    std::ranges::copy_if(findable_, std::back_inserter(meant), [name](const Tool* tool) {
      return tool->original_name == name ||
             (name.ends_with(tool->original_name) && name == tool->server + '_' + tool->original_name);
    });
  }
  return meant;
}

const search::Index& Inventory::index() const {
  std::call_once(indexed_, [this] {
    std::vector<search::Entry> entries;
    std::vector<json::Document> redescribed;
    for (const Tool* tool : findable_) {
      json::Value definition = tool->definition.root();
      if (tool->description) {
        const std::string both = *tool->description + '\n' + definition["description"].string();
        definition =
            redescribed.emplace_back(json::Object(definition).set("description", both).document()).root();
      }
      entries.push_back({tool->name, options_.single_server ? "" : tool->server, definition});
    }
    index_.emplace(entries);
  });
  return *index_;
}

}  // namespace weir::catalog
