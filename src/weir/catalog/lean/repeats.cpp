#include "weir/catalog/lean/repeats.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/choice.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/lean/words.hpp"
#include "weir/catalog/schema/signature.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// In bytes: a schema of choices or members that is worth a look at another tool.
constexpr std::size_t large_schema = 200;

/// What a description says beyond an `earlier` one of the same name, and its constraints and warnings again.
std::string beyond(std::string_view description, std::string_view earlier) {
  const std::vector<Sentence> sentences = split_sentences(description);
  const Words heard(earlier);
  const auto bare = [](const std::string& text) { return join_sentences(std::span(&text, 1)); };
  std::unordered_set<std::string> said;
  for (const Sentence& sentence : split_sentences(earlier)) {
    said.insert(bare(sentence.text));
  }
  const auto is_heard = [&](const std::string& text) {
    return said.contains(bare(text)) || (!is_technical(text) && Words(text).is_within(heard));
  };
  const bool is_all_heard = std::ranges::all_of(sentences, is_heard, &Sentence::text);
  // Left unsaid, whatever more it meant before would seem to hold here.
  if (is_all_heard && description != earlier && is_technical(earlier)) {
    return std::string(description);
  }
  Choice choice(sentences);
  choice.keep([&](const Sentence& sentence, std::string_view heading) {
    return !is_heard(sentence.text) || states_constraint(sentence.text) || states_constraint(heading) ||
           (!is_all_heard && (&sentence == sentences.data() || states_default(sentence.text)));
  });
  return join_sentences(choice.kept());
}

std::string reference_to(const std::string& tool) {
  return "As in " + tool;
}

/// A member's text with the comma before it. It is the last of a compact object.
std::string_view with_key(json::Value member) {
  const char* start = member.escaped_key().data() - 1;
  return {start[-1] == ',' ? start - 1 : start, member.raw().data() + member.raw().size()};
}

}  // namespace

void Repeats::remove_from(Definition& lean) {
  const std::size_t size = lean.description.size() + lean.schema.size();
  remove_refrains(lean.description);
  const auto schema = json::Document::of(lean.schema);
  std::vector<Edit> edits;
  for (const std::string_view key : {"properties", "$defs"}) {
    for (const json::Value parameter : schema[key]) {
      if (!refer_to_same(parameter, lean.name, edits)) {
        visit(parameter, parameter.escaped_key(), lean.name, edits);
      }
    }
  }
  const std::string_view whole = schema.root().raw();
  const char* copied = whole.data();
  lean.schema.clear();
  for (const auto& [old_text, new_text] : edits) {
    lean.schema.append(copied, old_text.data()).append(new_text);
    copied = old_text.data() + old_text.size();
  }
  lean.schema.append(copied, whole.data() + whole.size());
  lean.is_shortened |= lean.description.size() + lean.schema.size() != size;
}

void Repeats::remove_refrains(std::string& description) {
  for (const std::string& refrain : refrains_) {
    for (auto at = description.find(refrain); at != std::string::npos;
         at = description.find(refrain, at + 1)) {
      const std::string_view before = std::string_view(description).substr(0, at);
      const std::string_view after = std::string_view(description).substr(at + refrain.size());
      const std::size_t stop = before.ends_with(". ") ? 2 : before.ends_with("。") ? 3 : 0;
      if (stop == 0 ||
          !(after.empty() || after.starts_with('.') || after.starts_with('\n') || after.starts_with("。"))) {
        continue;
      }
      if (said_refrains_.insert(refrain).second) {
        description.insert(at + refrain.size(), " (holds for most tools here)");
      } else {
        description.erase(at - stop, stop + refrain.size());
      }
    }
  }
}

bool Repeats::refer_to_same(json::Value parameter, const std::string& tool, std::vector<Edit>& edits) {
  const std::string_view text = parameter.raw();
  if (text.size() - parameter["description"].raw().size() < large_schema || !parameter["type"] ||
      contains(text, R"("$ref")")) {
    return false;
  }
  const auto [first, is_new] = first_with_.try_emplace(parameter.key().append(text), tool);
  if (!is_new) {
    edits.push_back({text, outline_of(parameter).add("description", reference_to(first->second)).text()});
  }
  return !is_new;
}

void Repeats::visit(json::Value schema, std::string_view name, const std::string& tool,
                    std::vector<Edit>& edits) {
  for (const json::Value keyword : schema) {
    if (keyword.escaped_key() == "description") {
      const std::string rest = rest_of(schema, name, tool);
      edits.push_back(rest.empty() ? Edit{with_key(keyword), ""}
                                   : Edit{keyword.raw(), json::Item(rest).text()});
    } else if (keyword.empty()) {
      continue;
    } else if (const Holds holds = what_keyword_holds(keyword); holds == Holds::schema) {
      visit(keyword, name, tool, edits);
    } else if (holds != Holds::data) {
      for (const json::Value inner : keyword) {
        visit(inner, holds == Holds::schema_map ? inner.escaped_key() : name, tool, edits);
      }
    }
  }
}

std::string Repeats::rest_of(json::Value schema, std::string_view name, const std::string& tool) {
  std::string description = schema["description"].string();
  Said& last = last_said_[std::string(name)];
  // Only its description says what goes into an open object.
  std::string rest =
      last.text.empty() || is_open_object(schema) ? description : beyond(description, last.text);
  if (description == last.text) {
    const std::string reference = reference_to(last.tool);
    if (last.is_disputed) {
      rest = description;
    }
    const bool is_long = rest.size() > 2 * reference.size();
    return is_long && last.tool != tool && !warns_of_harm(rest) ? reference : rest;
  }
  if (!rest.empty()) {
    const bool is_disputed =
        last.is_disputed || (gives_unit_or_form(last.text) && gives_unit_or_form(description));
    last = {std::move(description), tool, is_disputed};
  }
  return rest;
}

}  // namespace weir::catalog
