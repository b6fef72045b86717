#include "weir/catalog/lean/lean.hpp"

#include <algorithm>
#include <ranges>

#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/docstring.hpp"
#include "weir/catalog/schema/compact.hpp"
#include "weir/catalog/schema/signature.hpp"

namespace weir::catalog {
namespace {

/// A final full stop is no loss.
bool is_loss(std::string_view before, std::string_view after) {
  return after.size() + std::string_view("。").size() < before.size();
}

}  // namespace

Lean::Read& Lean::server_of(const Tool& tool) const {
  const auto server = std::ranges::lower_bound(servers_, tool.server, {}, &Server::name);
  Read& read = read_[server - servers_.begin()];
  std::call_once(read.once, [&] {
    read.originals = server->tools;
    std::ranges::transform(server->tools, std::back_inserter(read.tools), with_docstring_in_schema);
    read.cuts.resize(read.tools.size());
    read.descriptions.emplace(read.tools);
  });
  return read;
}

Definition Lean::Read::shortened(const Tool& tool, std::span<const std::string> sentences, Cut cut) {
  Definition definition = full_definition(tool);
  if (!tool.description) {
    std::string description = join_sentences(sentences);
    definition.is_shortened = is_loss(definition.description, description);
    definition.description = std::move(description);
  }
  const Words context =
      context_for_parameters(descriptions->subject(tool).add(sentences.empty() ? "" : sentences.front()));
  const Describe describe = [&](std::string_view name, json::Value schema) {
    std::string description = parameters.shorten(name, schema, context, cut);
    definition.is_shortened |= is_loss(schema["description"].escaped(), description);
    return description;
  };
  const auto full = json::Document::of(std::move(definition.schema));
  definition.schema = compact_schema(full.root(), describe, cut == Cut::lean ? Bounds::all : Bounds::tight);
  if (cut == Cut::terse) {
    definition.schema = with_signatures(std::move(definition.schema));
    definition.is_shortened |= is_loss(full.root().raw(), definition.schema);
  }
  return definition;
}

Terse Lean::Read::terse(const Tool& tool) {
  const Descriptions& siblings = *descriptions;
  std::vector<std::string> sentences = siblings.essentials(tool, Cut::terse);
  Definition definition = shortened(tool, sentences, Cut::terse);
  const Words shown = siblings.subject(tool).add(schema_of(tool)["required"].raw()).add("list single");
  if (!tool.description && !sentences.empty() && !sentences[0].ends_with(':') &&
      Words(sentences[0]).is_within(shown) && !states_constraint(sentences[0])) {
    sentences.erase(sentences.begin());
  }
  return {std::move(definition), std::move(sentences)};
}

const Definition& Lean::definition(const Tool& tool) const {
  Read& server = server_of(tool);
  const std::size_t position = &tool - server.originals.data();
  Cuts& cuts = server.cuts[position];
  std::call_once(cuts.lean_once, [&] {
    const Tool& read = server.tools[position];
    cuts.lean = server.shortened(read, server.descriptions->essentials(read, Cut::lean), Cut::lean);
  });
  return cuts.lean;
}

const Terse& Lean::terse(const Tool& tool) const {
  Read& server = server_of(tool);
  const std::size_t position = &tool - server.originals.data();
  Cuts& cuts = server.cuts[position];
  std::call_once(cuts.terse_once, [&] { cuts.terse = server.terse(server.tools[position]); });
  return cuts.terse;
}

void Lean::prepare(Cut cut, const std::stop_token& stop) const {
  for (const Server& server : std::views::reverse(servers_)) {
    for (const Tool& tool : std::views::reverse(server.tools)) {
      if (stop.stop_requested()) {
        return;
      }
      if (cut == Cut::lean) {
        definition(tool);
      } else {
        terse(tool);
      }
    }
  }
}

std::vector<std::string> Lean::refrains(const Server& server) const {
  // The user's descriptions are listed as they are written.
  const bool is_described =
      std::ranges::any_of(server.tools, [](const Tool& tool) { return tool.description.has_value(); });
  return server.tools.empty() || is_described ? std::vector<std::string>()
                                              : server_of(server.tools.front()).descriptions->refrains();
}

}  // namespace weir::catalog
