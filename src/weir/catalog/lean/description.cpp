#include "weir/catalog/lean/description.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/choice.hpp"
#include "weir/catalog/lean/cues.hpp"
#include "weir/catalog/lean/filler.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

/// Up to this many bytes, a description keeps even its ordinary sentences.
constexpr std::size_t short_description = 120;
constexpr std::size_t most_bytes_on_use = 160;
constexpr std::size_t most_bytes_on_terse_rules = 400;
constexpr std::size_t most_compared = 32;
/// A sentence in this many descriptions tells nothing about any of them.
constexpr std::size_t boilerplate_uses = 3;

/// The runs of `text` that could be the name of a tool or a parameter.
std::vector<std::string_view> identifiers_in(std::string_view text) {
  std::vector<std::string_view> found;
  const auto is_part = [](char c) { return is_alnum(c) || c == '_' || c == '-'; };
  for (const auto* start = std::ranges::find_if(text, is_part); start != text.end();) {
    const auto* end = std::find_if_not(start, text.end(), is_part);
    found.emplace_back(start, end);
    start = std::find_if(end, text.end(), is_part);
  }
  return found;
}

/// The names that the tool's description may have to explain: parameters without a description, and choices.
std::unordered_set<std::string> unexplained_names(const Tool& tool) {
  std::unordered_set<std::string> names;
  for (const Parameter& parameter : parameters_of(schema_of(tool))) {
    if (std::ranges::none_of(parameter.schemas, [](json::Value schema) { return !!schema["description"]; })) {
      names.insert(parameter.name);
    }
    for (const json::Value schema : parameter.schemas) {
      const std::string description = schema["description"].string();
      for (const json::Value choice : schema["enum"]) {
        if (std::string name = choice.string(); !contains(description, name)) {
          names.insert(std::move(name));
        }
      }
    }
  }
  return names;
}

/// Whether only the tool's description can say what goes into one of its objects.
bool takes_unexplained_object(const Tool& tool) {
  return std::ranges::any_of(schema_of(tool)["properties"], [](json::Value schema) {
    return has_type(schema, "object") && schema["properties"].empty() && !schema["description"];
  });
}

/// Whether it opens with one of the names, as `limit: how many` does, or marks one as code, or gives its
/// form.
bool explains_one_of(std::string_view sentence, const std::unordered_set<std::string>& names) {
  if (names.empty()) {
    return false;
  }
  const bool is_on_form = !contains(sentence, "`") && gives_form(sentence);
  return std::ranges::any_of(identifiers_in(sentence), [&](std::string_view name) {
    const std::string_view before = sentence.substr(0, name.data() - sentence.data());
    return names.contains(std::string(name)) &&
           (before.empty() || contains("`'\"=", before.substr(before.size() - 1)) ||
            identifier_words(name).size() > 1 || is_on_form);
  });
}

/// As `"green": picked early` does.
bool defines_value(std::string_view sentence) {
  const std::size_t length = quotation_length(sentence, 0);
  return length > 1 && sentence.substr(length).starts_with(':');
}

/// Tells whether a sentence names parameters only to say what their own descriptions do.
class Restatement {
public:
  explicit Restatement(const Tool& tool) : of_name_(tool.original_name) {
    for (const json::Value schema : schema_of(tool)["properties"]) {
      if (const auto size = schema["description"].escaped().size(); size > 0 && size <= longest) {
        descriptions_.emplace(schema.escaped_key(), schema["description"]);
      }
    }
  }

  bool operator()(std::string_view sentence) const {
    std::string said;
    for (const std::string_view name : identifiers_in(sentence.size() <= longest ? sentence : "")) {
      if (const auto found = descriptions_.find(name); found != descriptions_.end()) {
        said += fmt::format("{} {} ", name, found->second.string());
      }
    }
    return !said.empty() && !warns(sentence) && Words(sentence).is_within(Words(said).add(of_name_));
  }

private:
  /// In bytes. Among more words than that, a sentence's could all turn up by chance.
  static constexpr std::size_t longest = 200;
  Words of_name_;
  std::unordered_map<std::string_view, json::Value> descriptions_;
};

/// The phrase that ends a sentence by saying where: ` in the pantry`. Empty if there is none.
std::string_view closing_place(std::string_view sentence) {
  constexpr std::size_t longest = 40;
  std::size_t start = 0;
  for (const std::string_view preposition : {" in ", " from ", " on "}) {
    if (const auto found = sentence.rfind(preposition); found != std::string_view::npos) {
      start = std::max(start, found);
    }
  }
  return start > 0 && sentence.size() - start <= longest ? sentence.substr(start) : "";
}

}  // namespace

Descriptions::Descriptions(std::span<const Tool> tools) : tools_(tools), texts_(tools.size()) {
  for (std::size_t i = 0; i < tools.size(); ++i) {
    Text& text = texts_[i];
    text.sentences = split_sentences(description_of(tools[i]));
    text.opening = Words(text.sentences.empty() ? "" : text.sentences.front().text);
    for (const Sentence& sentence : text.sentences) {
      ++uses_[sentence.text];
    }
    for (const search::Term word : text.opening) {
      if (auto& alike = openings_[word]; alike.size() < most_compared) {
        alike.push_back(&text);
      }
    }
    // A name of one word would be found in ordinary prose.
    if (identifier_words(tools[i].original_name).size() > 1) {
      names_.insert(tools[i].original_name);
    }
  }
  // What most tools are about, one of the first few is about too.
  std::string common;
  for (const Text& text : std::span(texts_).first(std::min(texts_.size(), most_compared))) {
    for (const std::string& word :
         identifier_words(text.sentences.empty() ? "" : text.sentences.front().text)) {
      const Words stems(word);
      const auto alike = stems.size() == 1 ? openings_.find(*stems.begin()) : openings_.end();
      if (alike != openings_.end() &&
          alike->second.size() >= std::clamp(tools.size() / 3, boilerplate_uses, most_compared)) {
        common += word + ' ';
      }
    }
  }
  common_ = Words(common);
}

/// A sibling that opens with nearly all the same words.
const Descriptions::Text* Descriptions::lookalike(const Text& text) const {
  const Text* closest = nullptr;
  std::size_t fewest = text.opening.size() / 6 + 1;
  // It lacks fewer words than that, so it has one of that many of the rarest.
  std::vector<const std::vector<const Text*>*> candidates;
  std::ranges::transform(text.opening, std::back_inserter(candidates),
                         [this](search::Term word) { return &openings_.at(word); });
  std::ranges::sort(candidates, {},
                    [](const auto* texts) { return std::pair(texts->size(), texts->front()); });
  candidates.resize(std::min({candidates.size(), fewest, most_compared}));
  for (const auto* texts : candidates) {
    for (const Text* other : *texts) {
      if (const auto missing = text.opening.count_missing_from(other->opening);
          other != &text && missing < fewest) {
        closest = other;
        fewest = missing;
      }
    }
  }
  return closest;
}

/// Where most of a server's tools act tells none of them apart, so only the first says it.
std::string Descriptions::without_usual_place(const Text& text) const {
  std::string sentence = text.sentences.front().text;
  const std::string_view place = closing_place(sentence);
  const Words words(place);
  const auto is_usual = [this, &text](search::Term word) {
    const auto found = openings_.find(word);
    return found != openings_.end() && found->second.front() != &text &&
           found->second.size() >= std::clamp(tools_.size() / 2 + 1, boilerplate_uses, most_compared);
  };
  if (words.size() > 0 && std::ranges::all_of(words, is_usual) && !states_constraint(sentence)) {
    sentence.replace(sentence.size() - place.size(), place.size(), ".");
  }
  return sentence;
}

bool Descriptions::names_sibling(const Sentence& sentence, const Tool& tool) const {
  return std::ranges::any_of(identifiers_in(sentence.text), [&](std::string_view name) {
    return name != tool.original_name && names_.contains(name);
  });
}

void Descriptions::keep_rules(Choice& choice, const Tool& tool, Cut cut) const {
  const Restatement restates_parameters(tool);
  const auto states_rule = cut == Cut::lean ? states_constraint : states_hard_rule;
  const auto is_warning = cut == Cut::lean ? warns : warns_of_harm;
  choice.keep([&, unexplained = unexplained_names(tool)](const Sentence& sentence, std::string_view heading) {
    const bool is_on_formats =
        !unexplained.empty() && contains(to_lower(heading), "formats") && !introduces_output(heading);
    return is_warning(sentence.text) || (!is_example(sentence.text) && !is_example(heading) &&
                                         (is_on_formats || explains_one_of(sentence.text, unexplained)));
  });
  const auto is_on_calls = [cut](const Sentence& sentence, std::string_view heading) {
    const bool is_on_output =
        sentence.text.starts_with("Returns") || contains(heading, "Returns") || heading.starts_with("Raises");
    return (cut == Cut::lean || !is_on_output) && !is_example(sentence.text) && !is_example(heading);
  };
  // Rules have the first claim on the room.
  const std::size_t room = choice.keep(
      [&](const Sentence& sentence, std::string_view heading) {
        return is_on_calls(sentence, heading) &&
               ((states_rule(sentence.text) && !restates_parameters(sentence.text)) ||
                (states_rule(heading) && !introduces_output(heading)));
      },
      cut == Cut::lean ? std::string::npos : most_bytes_on_terse_rules);
  choice.keep(
      [&](const Sentence& sentence, std::string_view heading) {
        return names_sibling(sentence, tool) && is_on_calls(sentence, heading);
      },
      room);
  // A part of the list under `only when:` would state another rule, and a part of a list of values would
  // pass for all of them.
  choice.keep([&choice](const Sentence& sentence, std::string_view heading) {
    return sentence.heading && choice.has(*sentence.heading) && !sentence.leader &&
           (contains(to_lower(heading), "only") || defines_value(sentence.text)) &&
           !is_example(sentence.text);
  });
}

std::vector<std::string> Descriptions::essentials(const Tool& tool, Cut cut) const {
  if (tool.description) {
    return {*tool.description};
  }
  const Text& text = texts_[&tool - tools_.data()];
  if (text.sentences.empty()) {
    return {};
  }
  const Text* other = lookalike(text);
  Choice choice(text.sentences);
  choice.keep_at(0);
  if (text.sentences.size() > 1) {
    keep_further(choice, tool, other, cut);
  }
  std::vector<std::string> kept = choice.kept();
  kept.front() = without_usual_place(text);
  if (cut == Cut::terse && other == nullptr) {
    kept.front() = without_elaboration(kept.front());
  }
  std::ranges::transform(kept, kept.begin(), without_filler);
  return kept;
}

void Descriptions::keep_further(Choice& choice, const Tool& tool, const Text* alike, Cut cut) const {
  const Text& text = texts_[&tool - tools_.data()];
  const auto is_own = [this](const Sentence& sentence) { return uses_.at(sentence.text) < boilerplate_uses; };
  const Restatement restates_parameters(tool);
  const auto is_aside = [&](const Sentence& sentence, std::string_view heading) {
    return is_example(sentence.text) || introduces_output(heading) || sentence.text.starts_with("Returns") ||
           praises(sentence.text) || restates_parameters(sentence.text);
  };
  // What it does may be a list under an opening heading, or follow a line that every sibling has.
  choice.keep(
      [](const Sentence& sentence, std::string_view) { return sentence.heading == 0 && !sentence.leader; },
      4 * short_description);
  if (const auto first_own = std::ranges::find_if(text.sentences, is_own);
      first_own != text.sentences.end() && !first_own->is_heading) {
    choice.keep_at(first_own - text.sentences.begin());
  }
  if (takes_unexplained_object(tool)) {
    choice.keep(
        [&](const Sentence& sentence, std::string_view heading) {
          return contains(sentence.text, "`") && !is_aside(sentence, heading);
        },
        4 * short_description);
  }
  keep_rules(choice, tool, cut);
  if (alike != nullptr) {
    const Words shared(description_of(tools_[alike - texts_.data()]));
    std::size_t taken = 0;
    choice.keep([&](const Sentence& sentence, std::string_view heading) {
      return !is_example(sentence.text) && !is_example(heading) && !praises(sentence.text) &&
             !Words(sentence.text).is_within(shared) && ++taken <= (cut == Cut::lean ? 2 : 1);
    });
  }
  if (cut == Cut::terse) {
    return;
  }
  const auto adds = [&, said = subject(tool).add(join(choice.kept(), " ")).add("need when can")](
                        const Sentence& sentence, std::string_view heading) {
    const Words words(sentence.text);
    return 2 * words.count_missing_from(said) > words.size() && !is_aside(sentence, heading);
  };
  choice.keep(
      [&](const Sentence& sentence, std::string_view heading) {
        return (states_use(sentence.text) || states_use(heading)) && adds(sentence, heading);
      },
      most_bytes_on_use);
  choice.keep([&](const Sentence& sentence,
                  std::string_view heading) { return is_own(sentence) && adds(sentence, heading); },
              short_description - std::min(short_description, choice.size()));
}

std::vector<std::string> Descriptions::refrains() const {
  constexpr std::size_t most_refrains = 8;
  std::unordered_map<std::string_view, std::unordered_set<const Text*>> holders;
  const std::size_t most = std::max(boilerplate_uses, tools_.size() / 2 + 1);
  std::vector<std::string> found;
  for (const Text& text : texts_) {
    for (const Sentence& sentence : text.sentences) {
      if (uses_.at(sentence.text) >= most && holders[sentence.text].insert(&text).second &&
          holders[sentence.text].size() == most && !warns_of_harm(sentence.text)) {
        found.push_back(join_sentences(std::vector{without_filler(sentence.text)}));
      }
    }
  }
  std::erase(found, "");
  found.resize(std::min(found.size(), most_refrains));
  return found;
}

}  // namespace weir::catalog
