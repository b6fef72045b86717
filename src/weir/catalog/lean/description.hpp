// Shortens tools' descriptions by choosing among their sentences.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "weir/catalog/lean/choice.hpp"
#include "weir/catalog/lean/cut.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/lean/words.hpp"
#include "weir/catalog/tool.hpp"

namespace weir::catalog {

/// The descriptions of one server's tools, read together to see what tells them apart.
class Descriptions {
public:
  explicit Descriptions(std::span<const Tool> tools);

  /// What the tool does, when to use it, what tells it from its siblings, and every constraint and warning.
  /// A terse cut has no advice on use, and only the first few hard rules. `tool` is one of those given.
  std::vector<std::string> essentials(const Tool& tool, Cut cut) const;

  /// The sentences that most of the descriptions repeat, as a list would print them. None warns of harm.
  std::vector<std::string> refrains() const;

  /// The words that a reader has in mind from the tool's name, and from what most of its siblings are about.
  Words subject(const Tool& tool) const { return Words(common_).add(tool.original_name).add(tool.server); }

private:
  struct Text {
    std::vector<Sentence> sentences;
    Words opening;
  };

  void keep_further(Choice& choice, const Tool& tool, const Text* alike, Cut cut) const;
  void keep_rules(Choice& choice, const Tool& tool, Cut cut) const;
  const Text* lookalike(const Text& text) const;
  std::string without_usual_place(const Text& text) const;
  bool names_sibling(const Sentence& sentence, const Tool& tool) const;

  std::span<const Tool> tools_;
  std::vector<Text> texts_;
  Words common_;
  std::unordered_set<std::string_view> names_;
  /// How often each sentence stands in the descriptions.
  std::unordered_map<std::string, std::size_t> uses_;
  /// For each word, the first few texts that open with it.
  std::unordered_map<search::Term, std::vector<const Text*>> openings_;
};

}  // namespace weir::catalog
