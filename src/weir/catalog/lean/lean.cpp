#include "weir/catalog/lean/lean.hpp"

#include <algorithm>

#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/parameter.hpp"
#include "weir/catalog/schema/compact.hpp"

namespace weir::catalog {

const Descriptions& Lean::siblings_of(const Tool& tool) const {
  const auto server = std::ranges::lower_bound(servers_, tool.server, {}, &Server::name);
  Read& read = read_[server - servers_.begin()];
  std::call_once(read.once, [&] { read.descriptions.emplace(server->tools); });
  return *read.descriptions;
}

std::vector<std::string> Lean::telling_sentences(const Tool& tool) const {
  std::vector<std::string> sentences = siblings_of(tool).essentials(tool);
  if (!tool.description && sentences.size() == 1 && !states_constraint(sentences[0]) &&
      Words(sentences[0]).is_within(siblings_of(tool).subject(tool).add("list"))) {
    sentences.clear();
  }
  return sentences;
}

Definition Lean::definition(const Tool& tool) const {
  Definition lean = full_definition(tool);
  const auto note_change = [&lean](std::string_view before, std::string after) {
    // A final full stop is no loss.
    lean.is_shortened |= after.size() + std::string_view("。").size() < before.size();
    return after;
  };
  const std::vector<std::string> sentences = siblings_of(tool).essentials(tool);
  if (!tool.description) {
    lean.description = note_change(lean.description, join_sentences(sentences));
  }
  const Words context = siblings_of(tool).subject(tool).add(sentences.empty() ? "" : sentences.front());
  lean.schema =
      compact_schema(json::Document::of(lean.schema).root(), [&](std::string_view name, json::Value schema) {
        return note_change(schema["description"].string(), shorten_parameter(name, schema, context));
      });
  return lean;
}

void Repeats::remove_from(Definition& lean) {
  lean.schema =
      compact_schema(json::Document::of(lean.schema).root(), [&](std::string_view name, json::Value schema) {
        std::string description = schema["description"].string();
        std::string& last = last_said_[std::string(name)];
        std::string rest = name.empty() || last.empty() ? description : beyond(description, last);
        lean.is_shortened |= rest.size() < description.size();
        if (!rest.empty()) {
          last = std::move(description);
        }
        return rest;
      });
}

}  // namespace weir::catalog
