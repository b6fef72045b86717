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
enum class Verb { other, read, write, run, remove };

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
                       "upload", "save", "assign", "manage", "reply",  "import", "mark",   "generate"})) {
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
  bool follows_conjunction = false;
  for (const std::string& word : identifier_words(tool.original_name)) {
    // After a verb, `run` and `post` are nouns, but not in `get_or_create`.
    if (const Verb next = verb_of(word);
        next != Verb::other && (verb == Verb::other || follows_conjunction || next == Verb::remove)) {
      verb = std::max(verb, next);
    }
    follows_conjunction = is_one_of(word, {"and", "or"});
  }
  if (tool.risk == Risk::read) {
    return Verb::read;
  }
  // What is declared to change things is not a read, whatever its name.
  const bool changes = tool.risk == Risk::write || tool.definition["annotations"]["readOnlyHint"].is_false();
  return verb == Verb::other || (verb == Verb::read && changes) ? Verb::write : verb;
}

using Names = std::set<std::string>;

/// Empty for a word that tells nothing, such as `by` or `v1`.
std::string stem_of(const std::string& word) {
  if (verb_of(word) != Verb::other) {
    return word;
  }
  return std::string(is_digit(word.back()) || word == "all" ? "" : gist_of(word));
}

Names stems_of(const Tool& tool) {
  Names stems;
  std::ranges::transform(identifier_words(tool.original_name), std::inserter(stems, stems.end()), stem_of);
  stems.erase("");
  return stems;
}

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
  std::size_t bytes = 0;
};

Cluster cluster_of(const Tool& tool) {
  Cluster cluster{.members = {&tool}, .verb = verb_of(tool), .words = stems_of(tool)};
  for (Parameter& parameter : parameters_of(schema_of(tool))) {
    cluster.parameters.insert(std::move(parameter.name));
  }
  return cluster;
}

std::size_t count_common(const Names& a, const Names& b) {
  std::size_t count = 0;
  for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
    const int order = x->compare(*y);
    count += order == 0 ? 1 : 0;
    x = order <= 0 ? std::next(x) : x;
    y = order >= 0 ? std::next(y) : y;
  }
  return count;
}

double overlap(const Names& a, const Names& b) {
  const std::size_t shared = count_common(a, b);
  return shared == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(a.size() + b.size() - shared);
}

/// What removes or runs things stays alone, so that each can be allowed by itself.
bool may_join(const Cluster& a, const Cluster& b) {
  constexpr double same_parameters = 0.5;
  return a.members[0]->risk == b.members[0]->risk && a.verb == b.verb && a.verb < Verb::run &&
         a.members.size() + b.members.size() <= most_members &&
         (a.parameters.size() + b.parameters.size() <= most_parameters ||
          a.parameters.size() + b.parameters.size() - count_common(a.parameters, b.parameters) <=
              most_parameters) &&
         (count_common(a.words, b.words) > 0 || (count_common(a.parameters, b.parameters) > 1 &&
                                                 overlap(a.parameters, b.parameters) >= same_parameters));
}

/// What each member is about, in the word that most of the others have too.
std::vector<std::string> subjects_of(const Cluster& cluster, const Names& everywhere) {
  std::map<std::string, std::size_t> counts;
  for (const Tool* member : cluster.members) {
    for (const std::string& stem : stems_of(*member)) {
      ++counts[stem];
    }
  }
  const auto weight = [&](const std::string& word) {
    return verb_of(word) != Verb::other || everywhere.contains(stem_of(word)) ? 0 : counts[stem_of(word)];
  };
  const bool has_subjects = std::ranges::any_of(counts, [&everywhere](const auto& entry) {
    return verb_of(entry.first) == Verb::other && !everywhere.contains(entry.first);
  });
  std::vector<std::string> subjects;
  Names named;
  for (const Tool* member : cluster.members) {
    const auto words = identifier_words(member->original_name);
    auto best = std::ranges::max_element(words, {}, weight);
    // One that is about nothing would be hidden by the others' subjects, so it is known by its verb.
    if (best != words.end() && weight(*best) == 0) {
      best = std::ranges::find_if(
          words, [&](const std::string& word) { return has_subjects && verb_of(word) != Verb::other; });
    }
    if (best != words.end() && !cluster.words.contains(stem_of(*best)) &&
        named.insert(stem_of(*best)).second) {
      subjects.push_back(*best);
    }
  }
  return subjects;
}

/// The words that the members share, then what they are about, then what they do. A few of many subjects
/// would hide the others, so they stand only in a name that is `spelled_out` or has no other subject.
std::string name_of(const Cluster& cluster, const Names& everywhere, bool is_spelled_out) {
  constexpr std::size_t longest = 36;
  std::vector<std::string> words = identifier_words(cluster.members[0]->original_name);
  Names unnamed = cluster.words;
  std::erase_if(words, [&unnamed](const std::string& word) { return unnamed.erase(stem_of(word)) == 0; });
  const bool has_verb = std::ranges::any_of(
      words, [&cluster](const std::string& word) { return verb_of(word) == cluster.verb; });
  const bool has_subject = std::ranges::any_of(words, [&everywhere](const std::string& word) {
    return verb_of(word) == Verb::other && !everywhere.contains(stem_of(word));
  });
  const std::size_t shared = words.size();
  std::ranges::copy(subjects_of(cluster, is_spelled_out ? cluster.words : everywhere),
                    std::back_inserter(words));
  if (words.size() > shared && join(words, "_").size() > longest) {
    if (has_subject && !is_spelled_out) {
      words.resize(shared);
    } else {
      while (words.size() > shared + 1 && join(words, "_").size() > longest) {
        words.pop_back();
      }
      words.emplace_back("etc");
      return join(words, "_");
    }
  }
  if (!has_verb) {
    words.emplace_back(cluster.verb == Verb::read ? "read" : "actions");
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
  const bool has_odd_name =
      std::ranges::any_of(parameters_of(schema_of(tool)),
                          [](const Parameter& parameter) { return !is_legal_parameter(parameter.name); });
  return !tool.app && !tool.pinned && !tool.exempt && !fields && !sql && !tail_lines && !is_marked &&
         !has_odd_name;
}

bool seems_to_read(const Tool& tool) {
  return verb_of(tool) == Verb::read;
}

bool is_dispatcher(const Tool& tool) {
  return std::ranges::any_of(parameters_of(schema_of(tool)), [](const Parameter& parameter) {
    return parameter.name == "action" ||
           (parameter.required &&
            is_one_of(to_lower(parameter.name), {"method", "operation", "op", "command", "subcommand"}));
  });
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

std::vector<Group> find_groups(std::span<const Tool* const> tools, const Measure& measure) {
  std::vector<Cluster> clusters;
  std::vector<std::size_t> cluster_at;
  Names everywhere;
  for (const Tool* tool : tools) {
    cluster_at.push_back(clusters.size());
    clusters.push_back(cluster_of(*tool));
    clusters.back().bytes = measure(std::span(&tool, 1)).value_or(0);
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
  std::set<std::pair<std::size_t, std::size_t>> refused;
  for (const auto& [distance, a, b] : pairs) {
    const auto [first, second] = std::minmax({cluster_at[a], cluster_at[b]});
    Cluster& kept = clusters[first];
    if (first == second || refused.contains({first, second}) || !may_join(kept, clusters[second])) {
      continue;
    }
    std::vector<const Tool*> members;
    std::ranges::merge(kept.members, clusters[second].members, std::back_inserter(members));
    // Tools that save nothing by joining disagree about their parameters, and would confuse.
    const auto bytes = measure(members);
    if (!bytes || *bytes > kept.bytes + clusters[second].bytes) {
      refused.emplace(first, second);
      continue;
    }
    kept.bytes = *bytes;
    kept.members = std::move(members);
    kept.words = common(kept.words, clusters[second].words);
    kept.parameters.merge(clusters[second].parameters);
    clusters[second].members.clear();
    std::ranges::replace(cluster_at, second, first);
  }

  std::erase_if(clusters, [](const Cluster& cluster) { return cluster.members.size() < 2; });
  std::vector<Group> groups;
  std::map<std::string, std::size_t> uses;
  for (const Tool* tool : tools) {
    ++uses[tool->original_name];
  }
  for (const Cluster& cluster : clusters) {
    groups.push_back({.name = name_of(cluster, everywhere, false), .members = cluster.members});
    ++uses[groups.back().name];
  }
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (uses[groups[i].name] > 1) {
      groups[i].name = name_of(clusters[i], everywhere, true);
    }
  }
  return groups;
}

}  // namespace weir::catalog
