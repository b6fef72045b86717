#include "weir/catalog/lean/lean.hpp"

#include <algorithm>

#include "weir/catalog/lean/parameter.hpp"
#include "weir/catalog/schema/compact.hpp"

namespace weir::catalog {

std::vector<std::string> Lean::sentences(const Tool& tool) const {
  const auto server = std::ranges::lower_bound(servers_, tool.server, {}, &Server::name);
  Read& read = read_[server - servers_.begin()];
  std::call_once(read.once, [&] { read.descriptions.emplace(server->tools); });
  return read.descriptions->essentials(tool);
}

Definition Lean::definition(const Tool& tool) const {
  Definition lean = full_definition(tool);
  const auto note_change = [&lean](std::string_view before, std::string after) {
    // A final full stop is no loss.
    lean.is_shortened |= after.size() + std::string_view("。").size() < before.size();
    return after;
  };
  if (!tool.description) {
    lean.description = note_change(lean.description, join_sentences(sentences(tool)));
  }
  const Words context(tool.original_name);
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
        if (name.empty() || seen_.insert(std::string(name) + '\n' + description).second) {
          return description;
        }
        lean.is_shortened = true;
        return constraints_in(description);
      });
}

}  // namespace weir::catalog
