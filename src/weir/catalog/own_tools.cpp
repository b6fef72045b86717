#include "weir/catalog/own_tools.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

/// With the instructions before it, this stays under the 2,048 characters at which hosts have cut
/// descriptions.
constexpr std::size_t longest_index = 1600;

json::Object string_schema(std::string_view description) {
  return json::Object().add("type", "string").add("description", description);
}

std::string object_schema(const json::Object& properties, const std::vector<std::string>& required = {}) {
  json::Object schema;
  schema.add("type", "object").add("properties", properties);
  return (required.empty() ? schema : schema.add("required", required)).text();
}

json::Object harmless() {
  return json::Object().add("annotations",
                            json::Object().add("readOnlyHint", true).add("openWorldHint", false));
}

/// Tokens and bytes that are left to spend.
class Room {
public:
  explicit Room(std::size_t tokens) : tokens_(tokens) {}

  bool take(std::string_view text) {
    const std::size_t cost = tokens::count(text);
    if (cost > tokens_ || text.size() > bytes_) {
      return false;
    }
    tokens_ -= cost;
    bytes_ -= text.size();
    return true;
  }

private:
  std::size_t tokens_;
  std::size_t bytes_ = longest_index;
};

struct Entry {
  std::string heading;
  std::span<const Tool* const> tools;
  /// By their position among `tools`.
  std::map<std::size_t, std::string> shown;
};

/// Every server gets a name before any gets a second, and names are taken from all over its list.
void add_names(std::vector<Entry>& entries, Room& room) {
  for (bool grew = true; grew;) {
    grew = false;
    for (auto& [heading, tools, shown] : entries) {
      if (shown.size() == tools.size()) {
        continue;
      }
      std::size_t stride = tools.size() * 5 / 8;
      while (std::gcd(stride, tools.size()) != 1) {
        ++stride;
      }
      const std::size_t position = shown.size() * stride % tools.size();
      if (room.take((shown.empty() ? ":  … " : " ") + tools[position]->original_name)) {
        shown.emplace(position, tools[position]->original_name);
        grew = true;
      }
    }
  }
}

std::string index_of(std::span<const Server> servers, std::span<const Tool* const> unlisted, Room room) {
  std::vector<Entry> entries;
  std::size_t left_out = 0;
  for (const Server& server : servers) {
    const std::span tools = std::ranges::equal_range(unlisted, server.name, {}, &Tool::server);
    const bool is_down = server.tools.empty() && !server.failure.empty();
    std::string heading =
        fmt::format("\n{} ({})", server.name, is_down ? "unavailable" : std::to_string(tools.size()));
    if (tools.empty() && !is_down) {
      continue;
    }
    if (room.take(heading + '\n')) {
      entries.push_back({std::move(heading), tools});
    } else {
      ++left_out;
    }
  }
  add_names(entries, room);
  std::string index;
  for (const Entry& entry : entries) {
    index += entry.heading + (entry.shown.empty() ? "" : ":");
    for (const auto& [position, name] : entry.shown) {
      index += ' ' + name;
    }
    index += entry.shown.empty() || entry.shown.size() == entry.tools.size() ? "" : " …";
  }
  return left_out == 0 ? index : fmt::format("{}\nand {} more servers", index, left_out);
}

}  // namespace

OwnTools::OwnTools(const Inventory& inventory)
    : inventory_(inventory), names_{"call_read", "call_write", "call_risky", "find_tools", "enter_phase"} {
  while (std::ranges::any_of(names_,
                             [&inventory](const std::string& name) { return inventory.is_taken(name); })) {
    for (std::string& name : names_) {
      name.insert(0, "weir_");
    }
  }
}

Definition OwnTools::lookup_definition(Mode mode) const {
  return {find_name(),
          fmt::format("Descriptions here are shortened, and a repeated parameter is described only where it "
                      "first appears. "
                      "{}Get the whole text of a tool, action or server by name, or search by query.",
                      mode == Mode::merged ? "In signatures, ? is optional, … is what all actions take, and "
                                             "an untyped member is a string. "
                                           : ""),
          R"({"type":"object","properties":{"name":{"type":"string"},"query":{"type":"string"}}})",
          harmless()};
}

Definition OwnTools::search_definition(std::span<const Tool* const> unlisted, std::size_t room) const {
  Definition definition = {
      find_name(),
      fmt::format(
          "Search {} more tools that are not listed. Search before you decide that no tool can do a task. "
          "Each hit "
          "names the call tool (via) that runs it at once. Servers, their tool counts and some names:",
          unlisted.size()),
      object_schema(
          json::Object()
              .add("query",
                   string_schema("What to do, in a few words, with the server if known. Omit to list all"))
              .add("name",
                   string_schema(
                       "A tool, for its whole definition; or a server, for its instructions and tools"))),
      harmless()};
  constexpr std::size_t closing_words = 10;
  const std::size_t fixed = tokens::count(definition.model_text()) + closing_words;
  definition.description += index_of(inventory_.servers(), unlisted, Room(room - std::min(room, fixed)));
  return definition;
}

Definition OwnTools::call_definition(Risk risk) const {
  constexpr std::array<std::string_view, 3> kinds = {"a read-only tool",
                                                     "a tool that writes but destroys nothing",
                                                     "a tool that is unmarked or may destroy data"};
  json::Object properties;
  properties.add("name", json::Raw{R"({"type":"string"})"});
  // Some providers strip the members of an open object, so the same may come as a string.
  properties.add("arguments",
                 json::Raw{R"({"anyOf":[{"type":"object","additionalProperties":true},{"type":"string"}]})"});
  add_view_arguments(properties, {.fields = true, .sql = true});
  std::vector<const Tool*> reached;
  std::ranges::copy_if(inventory_.findable(), std::back_inserter(reached),
                       [risk](const Tool* tool) { return tool->risk <= risk; });
  return {call_name(risk),
          fmt::format("Run {}, from {}.", kinds.at(static_cast<std::size_t>(risk)), find_name()),
          object_schema(properties, {"name"}),
          json::Object().add("annotations", joint_annotations(risk, reached))};
}

Definition OwnTools::phase_definition() const {
  std::string description =
      "Move on to a phase of the task, and get its tools, which can be run at once. The phases, in order:";
  std::vector<std::string> names;
  for (const Phase& phase : inventory_.options().phases) {
    names.push_back(phase.name);
    description += '\n' + phase.name + (phase.description.empty() ? "" : ": " + phase.description);
  }
  const auto properties =
      json::Object().add("phase", json::Object().add("type", "string").add("enum", names));
  return {phase_name(), description, object_schema(properties, {"phase"}), harmless()};
}

}  // namespace weir::catalog
