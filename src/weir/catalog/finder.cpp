#include "weir/catalog/finder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/catalog/instructions.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/schema/compact.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t most_hits = 8;
constexpr std::size_t fewest_hits = 5;
constexpr std::size_t most_schemas = 4;
/// In tokens: a whole answer, and one hit in it.
constexpr std::size_t answer_room = 900;
constexpr std::size_t hit_room = 650;
/// In bytes.
constexpr std::size_t longest_summary = 120;

std::string clipped(std::string_view text, std::size_t bytes) {
  return text.size() <= bytes ? std::string(text) : std::string(utf8::prefix(text, bytes)) + "…";
}

std::string summary_of(std::string_view description, std::size_t bytes = longest_summary) {
  constexpr std::size_t ample = 8;
  const auto sentences = split_sentences(utf8::prefix(description, ample * bytes));
  return sentences.empty() ? "" : clipped(join_sentences(std::span(&sentences.front().text, 1)), bytes);
}

std::string with_summaries(json::Value schema) {
  return compact_schema(
      schema, [](std::string_view, json::Value inner) { return summary_of(inner["description"].string()); });
}

std::string without_descriptions(json::Value schema) {
  return compact_schema(schema, [](std::string_view, json::Value) { return std::string(); });
}

/// The required parameters as they are, or by type alone; the others by type, if at all.
std::string outline(json::Value schema, bool details_required, bool lists_optional) {
  json::Object properties;
  for (const Parameter& parameter : parameters_of(schema)) {
    const json::Value own = parameter.schemas.front();
    if (parameter.required && details_required && !contains(own.raw(), R"("$ref")")) {
      properties.add(parameter.name, own);
    } else if (parameter.required || lists_optional) {
      properties.add(parameter.name, json::Object().add("type", own["type"]));
    }
  }
  return json::Object()
      .add("type", "object")
      .add("properties", properties)
      .add("required", schema["required"])
      .text();
}

std::string unavailable(const Server& server) {
  return json::Object().add("server", server.name).add("unavailable", brief_failure(server)).text() + '\n';
}

}  // namespace

json::Object Finder::heading(const Tool& tool) const {
  json::Object line;
  line.add("name", tool.name);
  if (listing_.has_call_tools) {
    return line.add("via", own_tools_.call_name(tool.risk));
  }
  const Merged* family = listing_.merger ? listing_.merger->family_of(tool) : nullptr;
  if (family == nullptr) {
    return line.add("via", tool.name);
  }
  return line.add("via", family->name)
      .add("action", std::ranges::find(family->actions, &tool, &Action::tool)->name);
}

std::string Finder::with_schema(const Tool& tool, const Definition& definition) const {
  return heading(tool)
             .add("description", definition.description)
             .add("inputSchema", json::Raw{definition.schema})
             .text() +
         '\n';
}

std::string Finder::original(const Tool& tool) const {
  Definition definition = full_definition(tool);
  if (!schema_of(tool) && tool.definition["inputSchema"].is_object()) {
    definition.schema = tool.definition["inputSchema"].compact();
  }
  return with_schema(tool, definition);
}

/// The lean definition, or as much of it as a first call needs.
std::string Finder::detailed(const Tool& tool) const {
  constexpr std::size_t longest_description = 600;
  Definition definition = lean_.definition(tool);
  std::string line = with_schema(tool, definition);
  if (tokens::fits(line, hit_room)) {
    return line;
  }
  const auto schema = json::Document::of(with_summaries(json::Document::of(definition.schema).root()));
  definition.description =
      fmt::format("{} [Partial: {} with this name gives the rest]",
                  clipped(definition.description, longest_description), own_tools_.find_name());
  for (const std::string& smaller : {std::string(schema.root().raw()), without_descriptions(schema.root()),
                                     outline(schema.root(), true, true), outline(schema.root(), true, false),
                                     outline(schema.root(), false, false)}) {
    definition.schema = smaller;
    line = with_schema(tool, definition);
    if (tokens::fits(line, hit_room)) {
      break;
    }
  }
  return line;
}

std::string Finder::brief(const Tool& tool) const {
  std::vector<std::string> required;
  for (Parameter& parameter : parameters_of(schema_of(tool))) {
    if (parameter.required) {
      required.push_back(std::move(parameter.name));
    }
  }
  json::Object line = heading(tool).add("description", summary_of(description_of(tool)));
  return (required.empty() ? line : line.add("required", clipped(join(required, " "), longest_summary)))
             .text() +
         '\n';
}

std::string Finder::overview(std::span<const Server> servers) const {
  std::string lines;
  for (const Server& server : servers) {
    lines += server.failure.empty() ? "" : unavailable(server);
  }
  for (const Server& server : servers) {
    for (const Tool& tool : server.tools) {
      lines += tool.app_only
                   ? ""
                   : heading(tool).add("description", summary_of(description_of(tool))).text() + '\n';
    }
  }
  return lines;
}

std::string Finder::search(std::string_view query) const {
  std::vector<const Tool*> hits = inventory_.meant_by(trim(query));
  hits.resize(std::min(hits.size(), most_hits));
  const std::size_t exact = hits.size();
  for (const search::Hit& hit : inventory_.index().search(query, most_hits)) {
    if (const Tool* tool = inventory_.findable()[hit.tool];
        hits.size() < most_hits && std::ranges::count(hits, tool) == 0) {
      hits.push_back(tool);
    }
  }
  if (hits.empty()) {
    return overview(inventory_.servers());
  }

  // The first hit gets its schema and the next few a line; what is left buys more schemas, then more lines.
  std::vector<std::string> lines(hits.size());
  std::size_t used = 0;
  const auto place = [&](std::size_t i, std::string line, bool must) {
    const std::size_t total = used - tokens::count(lines[i]) + tokens::count(line);
    if (must || total <= answer_room) {
      used = total;
      lines[i] = std::move(line);
    }
  };
  for (std::size_t i = 0; i < std::min(hits.size(), fewest_hits); ++i) {
    place(i, i == 0 ? detailed(*hits[i]) : brief(*hits[i]), true);
  }
  for (std::size_t i = 1; i < std::min(hits.size(), exact > 0 ? exact : most_schemas); ++i) {
    place(i, detailed(*hits[i]), false);
  }
  for (std::size_t i = fewest_hits; i < hits.size() && exact == 0; ++i) {
    place(i, brief(*hits[i]), false);
  }
  for (const Server& server : inventory_.servers()) {
    if (!server.failure.empty() && server.tools.empty()) {
      lines.push_back(unavailable(server));
    }
  }
  return join(lines, "");
}

std::string Finder::look_up(std::string_view name) const {
  std::vector<const Tool*> tools = inventory_.meant_by(name);
  if (const Merged* family = listing_.merger ? listing_.merger->named(name) : nullptr) {
    std::ranges::transform(family->actions, std::back_inserter(tools), &Action::tool);
  }
  std::string lines;
  for (const Tool* tool : tools) {
    lines += original(*tool);
  }
  const auto servers = inventory_.servers();
  if (const auto server = std::ranges::find(servers, name, &Server::name); server != servers.end()) {
    if (!server->instructions.empty()) {
      lines +=
          json::Object().add("server", server->name).add("instructions", server->instructions).text() + '\n';
    }
    lines += overview(std::span(server, 1));
  }
  return lines.empty() ? search(name) : lines;
}

std::string Finder::phase(std::size_t index) const {
  const Phase& phase = inventory_.options().phases[index];
  json::Object entered = json::Object().add("phase", phase.name);
  std::string lines =
      (phase.description.empty() ? entered : entered.add("description", phase.description)).text() + '\n';
  for (const Tool* tool : inventory_.findable()) {
    if (matches(phase.tools, *tool)) {
      lines += with_schema(*tool, lean_.definition(*tool));
    }
  }
  return lines;
}

}  // namespace weir::catalog
