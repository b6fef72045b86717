// Tools beside each other: those that look alike, and those that could be one.
#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/catalog/merge/merger.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/lint/known.hpp"
#include "weir/lint/review.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::lint {
namespace {

using catalog::Tool;

/// The stems of a text's words in order, with one word for all the verbs that mean the same.
std::vector<std::string> meaning_of(std::string_view text) {
  static const std::map<std::string, std::string> synonyms = {
      {"read", ""},        {"show", ""},       {"view", ""},         {"load", ""},       {"describ", ""},
      {"all", ""},         {"find", "search"}, {"lookup", "search"}, {"get", ""},        {"fetch", ""},
      {"retriev", ""},     {"return", ""},     {"remov", "delet"},   {"eras", "delet"},  {"add", "creat"},
      {"mak", "creat"},    {"edit", "updat"},  {"modif", "updat"},   {"chang", "updat"}, {"execut", "run"},
      {"enumerat", "list"}};
  std::vector<std::string> meaning;
  for (const std::string& word : identifier_words(text)) {
    // A filler in a description, but in a name it is what the tool does.
    const std::string stem(is_one_of(word, {"set", "new"}) ? word : catalog::gist_of(word));
    const auto synonym = synonyms.find(stem);
    if (const std::string& meant = synonym == synonyms.end() ? stem : synonym->second; !meant.empty()) {
      meaning.push_back(meant);
    }
  }
  return meaning;
}

/// Equal for tools whose names and descriptions say the same, and which need the same arguments.
std::string message_of(const Tool& tool) {
  const std::string description = catalog::description_of(tool);
  const std::vector<std::string> name = meaning_of(tool.original_name);
  std::vector<std::string> rest = meaning_of(description);
  // Other scripts must agree to the letter, and `get_note` is not `get_notes`.
  std::ranges::copy_if(tool.original_name + description, std::back_inserter(rest.emplace_back()),
                       [](char c) { return static_cast<unsigned char>(c) >= 0x80; });
  for (const std::string& word : identifier_words(tool.original_name)) {
    rest.push_back(word.ends_with('s') && !catalog::gist_of(word).empty() ? '+' + word : "");
  }
  std::erase_if(rest, [&](const std::string& word) { return std::ranges::count(name, word) > 0; });
  for (const catalog::Parameter& parameter : catalog::parameters_of(catalog::schema_of(tool))) {
    rest.push_back(parameter.required ? '=' + parameter.name : "");
  }
  std::erase(rest, "");
  std::ranges::sort(rest);
  rest.erase(std::unique(rest.begin(), rest.end()), rest.end());
  return join(name, " ") + '\n' + join(rest, " ");
}

void check_likeness(Review& review) {
  std::map<std::string, std::string> by_description;
  std::map<std::string, std::string> by_message;
  for (const Tool* tool : review.tools()) {
    const std::string& name = tool->original_name;
    const std::string description(trim(catalog::description_of(*tool)));
    const std::string& twin =
        description.empty() ? name : by_description.try_emplace(description, name).first->second;
    const std::string& synonym = by_message.try_emplace(message_of(*tool), name).first->second;
    const std::string& other = twin != name ? twin : synonym;
    if (other != name) {
      review.report(
          rule::similar_tools, name,
          {twin != name ? fmt::format("It has the same description as {}.", other)
                        : fmt::format("Its name and description say the same as those of {}.", other),
           "Say in each when to use it rather than the other, or remove one.", other});
    }
  }
}

/// `merged` mode also joins tools that have little to do with each other, which no author should.
bool are_kin(const catalog::Merged& family) {
  const auto all = [&](const auto& holds) {
    return std::ranges::all_of(family.actions, holds, &catalog::Action::tool);
  };
  const Tool& first = *family.actions.front().tool;
  const auto is_in_every_name = [&](const std::string& word) {
    return word != "list" && all([&](const Tool* tool) {
             return std::ranges::count(meaning_of(tool->original_name), word) > 0;
           });
  };
  const auto is_in_every_schema = [&](const catalog::Parameter& parameter) {
    return all(
        [&](const Tool* tool) { return catalog::has_parameter(catalog::schema_of(*tool), parameter.name); });
  };
  return std::ranges::any_of(meaning_of(first.original_name), is_in_every_name) &&
         std::ranges::count_if(catalog::parameters_of(catalog::schema_of(first)), is_in_every_schema) > 1;
}

void check_families(Review& review) {
  constexpr std::size_t least_saving = 100;
  const catalog::Lean lean(review.inventory());
  catalog::Merger merger(review.inventory(), lean, {});
  merger.merge(review.inventory().servers().front());
  for (const Tool* tool : review.tools()) {
    const catalog::Merged* family = merger.family_of(*tool);
    if (family == nullptr || family->actions.front().tool != tool ||
        family->actions.size() < review.limit(rule::mergeable_family) || !are_kin(*family)) {
      continue;
    }
    // Both sides are cut alike, so that only what merging saves is counted.
    const std::size_t joint = tokens::count(catalog::joint_definition(family->actions, "").model_text());
    std::size_t apart = 0;
    std::vector<std::string> names;
    for (const catalog::Action& action : family->actions) {
      apart += tokens::count(merger.alone(*action.tool).model_text());
      names.push_back(action.name);
    }
    if (apart >= joint + std::max(least_saving, apart / 4)) {
      review.report(rule::mergeable_family, tool->original_name,
                    {fmt::format("{} repeat each other; as one tool they would take about {} tokens less.",
                                 join(names, ", "), apart - joint),
                     "Make them one tool, with an enum that chooses among them."});
    }
  }
}

}  // namespace

void check_siblings(Review& review) {
  check_likeness(review);
  if (review.applies(rule::mergeable_family, "")) {
    check_families(review);
  }
}

}  // namespace weir::lint
