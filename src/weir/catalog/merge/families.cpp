#include "weir/catalog/merge/families.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/words.hpp"
#include "weir/catalog/names.hpp"
#include "weir/catalog/schema/structure.hpp"

namespace weir::catalog {
namespace {

constexpr std::size_t most_members = 8;
constexpr std::size_t most_parameters = 24;
/// Related tools stand near each other in a server's list; comparing all pairs would be quadratic.
constexpr std::size_t compared_neighbours = 100;

/// What a tool's name says that it does. Most servers annotate nothing, so their deletes are risky and so are
/// their reads; a user must still be able to allow one without the other.
enum class Verb { read, other, write, run, remove };

Verb verb_of(std::string_view word) {
  if (is_one_of(word, {"delete", "remove", "drop", "destroy", "purge", "erase", "wipe", "clear", "truncate",
                       "uninstall", "terminate", "kill", "revoke", "reset", "cleanup", "prune", "unlink",
                       "del", "rm"})) {
    return Verb::remove;
  }
  if (is_one_of(word, {"run", "exec", "execute", "eval", "evaluate", "invoke", "shell", "deploy", "merge",
                       "pay", "transfer"})) {
    return Verb::run;
  }
  if (is_one_of(word, {"create", "add",  "update", "set",    "write",  "edit",   "patch",  "post",
                       "put",    "send", "insert", "upsert", "modify", "move",   "rename", "push",
                       "upload", "save", "assign", "manage", "reply",  "import", "mark"})) {
    return Verb::write;
  }
  if (is_one_of(word, {"get", "list", "read", "search", "find", "show", "describe", "retrieve", "fetch",
                       "view", "lookup"})) {
    return Verb::read;
  }
  return Verb::other;
}

Verb verb_of(const Tool& tool) {
  Verb verb = Verb::other;
  for (const std::string& word : identifier_words(tool.original_name)) {
    // After a reading verb, `run` and `post` are nouns, unless a conjunction adds a second verb.
    if (verb == Verb::read && is_one_of(word, {"and", "or"})) {
      verb = Verb::other;
    } else if (const Verb next = verb_of(word);
               next != Verb::other && (verb == Verb::other || next == Verb::remove)) {
      verb = next;
    }
  }
  if (tool.risk == Risk::read) {
    return Verb::read;
  }
  // What is declared to change things is not a read, whatever its name.
  const bool changes = tool.risk == Risk::write || tool.definition["annotations"]["readOnlyHint"].is_false();
  return verb == Verb::other || (verb == Verb::read && changes) ? Verb::write : verb;
}

using Names = std::set<std::string>;

Names common(const Names& a, const Names& b) {
  Names both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

struct Cluster {
  std::vector<const Tool*> members;
  Verb verb = Verb::other;
  /// The words that all the members' names have.
  Names words;
  Names parameters;
};

Cluster cluster_of(const Tool& tool) {
  Cluster cluster{.members = {&tool}, .verb = verb_of(tool)};
  const Words words(tool.original_name);
  cluster.words.insert(words.begin(), words.end());
  for (Parameter& parameter : parameters_of(schema_of(tool))) {
    cluster.parameters.insert(std::move(parameter.name));
  }
  return cluster;
}

double overlap(const Names& a, const Names& b) {
  const std::size_t shared = common(a, b).size();
  return shared == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(a.size() + b.size() - shared);
}

bool may_join(const Cluster& a, const Cluster& b) {
  constexpr double same_parameters = 0.25;
  const std::size_t parameters =
      a.parameters.size() + b.parameters.size() - common(a.parameters, b.parameters).size();
  return a.members[0]->risk == b.members[0]->risk && a.verb == b.verb && a.verb != Verb::run &&
         a.members.size() + b.members.size() <= most_members && parameters <= most_parameters &&
         (!common(a.words, b.words).empty() || overlap(a.parameters, b.parameters) >= same_parameters);
}

/// The words that the members share, then what they are about if that says too little, then what they do.
std::string name_of(const Cluster& cluster, const Names& everywhere) {
  constexpr std::size_t most_subjects = 3;
  const auto is_shared = [&cluster](const std::string& word) {
    const Words stems(word);
    return stems.size() > 0 && cluster.words.contains(*stems.begin());
  };
  const auto is_subject = [&everywhere](const std::string& word) {
    const Words stems(word);
    return stems.size() > 0 && verb_of(word) == Verb::other && !everywhere.contains(*stems.begin());
  };
  std::vector<std::string> words = identifier_words(cluster.members[0]->original_name);
  std::erase_if(words, [&](const std::string& word) { return !is_shared(word); });
  const bool has_verb =
      std::ranges::any_of(words, [](const std::string& word) { return verb_of(word) != Verb::other; });
  if (std::ranges::none_of(words, is_subject)) {
    Words named;
    for (const Tool* member : cluster.members) {
      const auto own = identifier_words(member->original_name);
      const auto subject = std::ranges::find_if(own, is_subject);
      if (subject != own.end() && named.size() < most_subjects && !Words(*subject).is_within(named)) {
        named.add(words.emplace_back(*subject));
      }
    }
  }
  if (!has_verb) {
    words.emplace_back(cluster.verb == Verb::read     ? "read"
                       : cluster.verb == Verb::remove ? "delete"
                                                      : "actions");
  }
  return join(words, "_");
}

}  // namespace

bool may_merge(const Tool& tool) {
  const auto& [fields, sql, tail_lines] = tool.view_arguments;
  // Hosts act on these for each listed tool.
  const bool is_marked = tool.definition["_meta"]["anthropic/requiresUserInteraction"].is_true() ||
                         tool.definition["execution"]["taskSupport"].is("required");
  // One host drops a tool for such a parameter, and would drop its family with it.
  const bool has_odd_name = std::ranges::any_of(parameters_of(schema_of(tool)), [](Parameter& parameter) {
    std::ranges::replace(parameter.name, '.', '_');
    return !is_legal_name(parameter.name);
  });
  return !tool.app && !tool.pinned && !tool.exempt && !fields && !sql && !tail_lines && !is_marked &&
         !has_odd_name;
}

std::vector<Group> group_as_written(const Family& family, std::span<const Tool* const> tools) {
  std::map<Risk, std::vector<const Tool*>> by_risk;
  for (const Tool* tool : tools) {
    if (matches(family.tools, *tool)) {
      by_risk[tool->risk].push_back(tool);
    }
  }
  std::erase_if(by_risk, [](const auto& entry) { return entry.second.size() < 2; });
  std::vector<Group> groups;
  for (auto& [risk, members] : by_risk) {
    const std::string ending = by_risk.size() > 1 ? '_' + std::string(to_string(risk)) : "";
    groups.push_back({family.name + ending, family.description, std::move(members)});
  }
  return groups;
}

std::vector<Group> find_groups(std::span<const Tool* const> tools, const Fits& fits) {
  std::vector<Cluster> clusters;
  std::vector<std::size_t> cluster_at;
  Names everywhere;
  for (const Tool* tool : tools) {
    cluster_at.push_back(clusters.size());
    clusters.push_back(cluster_of(*tool));
    everywhere = clusters.size() == 1 ? clusters[0].words : common(everywhere, clusters.back().words);
  }

  // The closest pairs join first.
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < clusters.size(); ++a) {
    for (std::size_t b = a + 1; b < std::min(clusters.size(), a + compared_neighbours); ++b) {
      if (may_join(clusters[a], clusters[b])) {
        pairs.emplace_back(-overlap(clusters[a].words, clusters[b].words) -
                               overlap(clusters[a].parameters, clusters[b].parameters),
                           a, b);
      }
    }
  }
  std::ranges::sort(pairs);
  std::set<std::pair<std::size_t, std::size_t>> too_large;
  for (const auto& [distance, a, b] : pairs) {
    const auto [first, second] = std::minmax({cluster_at[a], cluster_at[b]});
    Cluster& kept = clusters[first];
    if (first == second || too_large.contains({first, second}) || !may_join(kept, clusters[second])) {
      continue;
    }
    std::vector<const Tool*> members;
    std::ranges::merge(kept.members, clusters[second].members, std::back_inserter(members));
    if (!fits(members)) {
      too_large.emplace(first, second);
      continue;
    }
    kept.members = std::move(members);
    kept.words = common(kept.words, clusters[second].words);
    kept.parameters.merge(clusters[second].parameters);
    clusters[second].members.clear();
    std::ranges::replace(cluster_at, second, first);
  }

  std::vector<Group> groups;
  for (const Cluster& cluster : clusters) {
    if (cluster.members.size() > 1) {
      groups.push_back({.name = name_of(cluster, everywhere), .members = cluster.members});
    }
  }
  return groups;
}

}  // namespace weir::catalog
