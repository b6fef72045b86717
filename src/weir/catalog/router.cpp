#include "weir/catalog/router.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/instructions.hpp"
#include "weir/catalog/schema/check.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// One host adds this parameter to every tool, and then sends it to the server.
constexpr std::string_view added_by_host = "wait_for_previous";

bool is_given(json::Value value) {
  return value && !value.is_null();
}

json::Document empty_object() {
  static const json::Document empty = json::Document::of("{}");
  return empty;
}

/// A list of names, which models also write as JSON or with commas inside one string.
Result<std::vector<std::string>> field_names(json::Value fields) {
  std::vector<std::string> names;
  if (fields.is_string()) {
    const std::string text = fields.string();
    if (const auto parsed = json::Document::parse(text); parsed && parsed->root().is_array()) {
      return field_names(parsed->root());
    }
    for (const std::string_view name : split(text, ',')) {
      names.emplace_back(trim(name));
    }
  } else if (fields.is_array() && std::ranges::all_of(fields, &json::Value::is_string)) {
    std::ranges::transform(fields, std::back_inserter(names), &json::Value::string);
  } else {
    return fail("`fields` must be an array of column names");
  }
  std::erase(names, "");
  return names;
}

/// Reads those of weir's own arguments that are `offered` into `call`.
Result<> read_view(json::Value arguments, ViewArguments offered, Forward& call) {
  if (const json::Value sql = arguments["sql"]; offered.sql && is_given(sql)) {
    if (!sql.is_string()) {
      return fail("`sql` must be a string");
    }
    call.sql = sql.string();
  }
  if (const json::Value lines = arguments["tail_lines"]; offered.tail_lines && is_given(lines)) {
    if (lines.integer().value_or(0) < 1) {
      return fail("`tail_lines` must be a positive integer");
    }
    call.tail_lines = *lines.integer();
  }
  if (const json::Value fields = arguments["fields"]; offered.fields && is_given(fields)) {
    return field_names(fields).map(
        [&call](std::vector<std::string> names) { call.fields = std::move(names); });
  }
  return {};
}

json::Document without_weirs_own(const Tool& tool, json::Document arguments) {
  const auto& [fields, sql, tail_lines] = tool.view_arguments;
  const bool is_added = arguments[added_by_host] && !has_parameter(schema_of(tool), added_by_host);
  for (const auto& [name, goes] : std::initializer_list<std::pair<std::string_view, bool>>{
           {added_by_host, is_added}, {"fields", fields}, {"sql", sql}, {"tail_lines", tail_lines}}) {
    if (goes && arguments[name]) {
      arguments = json::Object(arguments.root()).erase(name).document();
    }
  }
  return arguments;
}

/// The `arguments` of a call tool: an object, or one as a string.
Result<json::Document> inner_arguments(const json::Document& call) {
  const json::Value given = call["arguments"];
  if (!is_given(given) || (given.is_string() && trim(given.escaped()).empty())) {
    return empty_object();
  }
  const auto arguments = given.is_string() ? json::Document::parse(given.string()) : call.part(given);
  if (!arguments) {
    return fail("`arguments` is not valid JSON: {}", arguments.error().message);
  }
  if (!arguments->root().is_object()) {
    return fail("`arguments` must be an object");
  }
  // A string may hold line breaks, which stdio cannot carry.
  return given.is_string() ? json::Document::of(arguments->root().compact()) : arguments;
}

template <class Range, class Name>
std::string names_of(const Range& range, Name name) {
  std::vector<std::string> names;
  std::ranges::transform(range, std::back_inserter(names), name);
  return join(names, ", ");
}

}  // namespace

Route Router::route(std::string_view name, const json::Document& arguments) const {
  if (const Merged* family = listing_.merger ? listing_.merger->named(name) : nullptr) {
    return call_action(*family, arguments);
  }
  // These answer even when they are not listed: a host may still hold a list from before the servers changed.
  for (const Risk risk : all_risks) {
    if (!inventory_.options().keeps_names && name == own_tools_.call_name(risk)) {
      return call_by_name(risk, arguments);
    }
  }
  if (name == own_tools_.find_name()) {
    return find(arguments.root());
  }
  if (name == own_tools_.phase_name() && !inventory_.options().phases.empty()) {
    return enter_phase(arguments.root());
  }
  if (const Tool* tool = inventory_.find(name)) {
    return forward(*tool, arguments, listing_.mode != Mode::full && !tool->app_only);
  }
  return UnknownTool{unknown(name)};
}

Route Router::forward(const Tool& tool, json::Document arguments, bool is_checked, Forward asked) const {
  if (const auto read = read_view(arguments.root(), tool.view_arguments, asked); !read) {
    return refuse(tool, read.error().message);
  }
  const json::Value schema = schema_of(tool);
  arguments = parse_stringified(schema, without_weirs_own(tool, std::move(arguments)));
  if (is_checked) {
    const auto faults =
        find_faults(schema, is_given(arguments.root()) ? arguments.root() : empty_object().root());
    if (!faults.empty()) {
      return refuse(tool, join(faults, "; "));
    }
  }
  asked.tool = &tool;
  asked.arguments = std::move(arguments);
  return asked;
}

Route Router::call_by_name(Risk allowed, const json::Document& call) const {
  if (!call["name"].is_string()) {
    return Refusal{fmt::format("Error: `name` is required. {} gives the names.", own_tools_.find_name())};
  }
  const std::string name = call["name"].string();
  const std::vector<const Tool*> meant = inventory_.meant_by(name);
  if (meant.empty()) {
    return Refusal{"Error: " + unknown(name)};
  }
  if (meant.size() > 1) {
    return Refusal{
        fmt::format("Error: several servers have this tool. Name one of: {}", names_of(meant, &Tool::name))};
  }
  const Tool& tool = *meant.front();
  if (tool.risk > allowed) {
    return Refusal{fmt::format("Error: {} was not run, since it is not marked {}. Run it through {}.",
                               tool.name, allowed == Risk::read ? "read-only" : "non-destructive",
                               own_tools_.call_name(tool.risk))};
  }
  for (const json::Value member : call.root()) {
    if (const std::string key = member.key();
        !is_one_of(key, {"name", "arguments", "sql", "fields", added_by_host}) &&
        has_parameter(schema_of(tool), key)) {
      return refuse(tool, fmt::format("`{}` belongs inside `arguments`", key));
    }
  }
  Forward asked{.is_through_call_tool = true};
  const auto arguments =
      read_view(call.root(), {true, true, true}, asked).and_then([&call] { return inner_arguments(call); });
  return arguments ? forward(tool, *arguments, true, std::move(asked))
                   : refuse(tool, arguments.error().message);
}

Route Router::call_action(const Merged& family, const json::Document& arguments) const {
  const std::string name = arguments["action"].string();
  const auto action = std::ranges::find_if(
      family.actions, [&name](const Action& one) { return one.name == name || one.tool->name == name; });
  if (action == family.actions.end()) {
    return Refusal{
        fmt::format("Error: `action` must be one of: {}", names_of(family.actions, &Action::name))};
  }
  const json::Value schema = schema_of(*action->tool);
  json::Object own;
  for (const json::Value member : arguments.root()) {
    const std::string key = member.key();
    const std::string own_key = key == inner_action ? "action" : key;
    const auto takes_it = [&own_key](const Action& one) { return !!one.schema["properties"][own_key]; };
    // The flat schema invites a model to fill in the other actions' parameters.
    const bool is_anothers = !takes_it(*action) && std::ranges::any_of(family.actions, takes_it);
    if (key == "action" || (is_anothers && member.is_null())) {
      continue;
    }
    if (is_anothers && schema["additionalProperties"].is_false() && !schema["patternProperties"]) {
      return refuse(*action->tool, fmt::format("`{}` belongs to another action", key));
    }
    own.add(own_key, member);
  }
  Route route = forward(*action->tool, own.document(), true);
  if (auto* refusal = std::get_if<Refusal>(&route); refusal != nullptr && has_parameter(schema, "action")) {
    refusal->text += fmt::format("In {}, its `action` is named `{}`.", family.name, inner_action);
  }
  return route;
}

Route Router::find(json::Value arguments) const {
  const json::Value name = arguments["name"];
  const json::Value query = arguments["query"];
  if ((is_given(name) && !name.is_string()) || (is_given(query) && !query.is_string())) {
    return Refusal{"Error: `query` and `name` must be strings."};
  }
  if (query.escaped().empty() || !inventory_.meant_by(name.string()).empty()) {
    return Lines{finder_.look_up(trim(name.string()))};
  }
  // Beside a query, a name that is no tool's is likely a server's.
  return Lines{finder_.search(trim(name.string() + ' ' + query.string()))};
}

Route Router::enter_phase(json::Value arguments) const {
  const std::vector<Phase>& phases = inventory_.options().phases;
  const auto phase = std::ranges::find(phases, arguments["phase"].string(), &Phase::name);
  if (phase == phases.end()) {
    return Refusal{fmt::format("Error: `phase` must be one of: {}", names_of(phases, &Phase::name))};
  }
  const auto index = static_cast<std::size_t>(phase - phases.begin());
  return Lines{finder_.phase(index), index};
}

Refusal Router::refuse(const Tool& tool, std::string_view faults) const {
  return {fmt::format("Error: {} was not run: {}. Its definition:\n{}", tool.name, faults,
                      finder_.original(tool))};
}

std::string Router::unknown(std::string_view name) const {
  constexpr std::size_t longest_echo = 128;
  std::string message = fmt::format("Unknown tool: {}.", utf8::printable(utf8::prefix(name, longest_echo)));
  std::vector<std::string> names;
  std::ranges::transform(inventory_.findable(), std::back_inserter(names), &Tool::name);
  if (const auto near = nearest(name, names); !near.empty()) {
    message += fmt::format(" Nearest: {}.", join(near, ", "));
  }
  for (const Server& server : inventory_.servers()) {
    if (!server.failure.empty() && (inventory_.options().single_server || name.starts_with(server.name))) {
      message += fmt::format(" Server {} is unavailable. {}", server.name, brief_failure(server));
    }
  }
  return message;
}

}  // namespace weir::catalog
