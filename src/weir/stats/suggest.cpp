#include "weir/stats/suggest.hpp"

#include <algorithm>
#include <set>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/escape.hpp"
#include "weir/stats/asked.hpp"

namespace weir::stats {
namespace {

constexpr std::size_t least_asks = 3;
constexpr std::int64_t least_indirect_calls = 5;
/// Of a tool's latest tables, so that a change of habit or of settings shows soon.
constexpr std::size_t most_tables = 50;

/// In how many tables each field stands, under its first spelling.
class Tally {
public:
  void add(const std::vector<std::string>& fields) {
    std::set<std::string> seen;
    for (const std::string& field : fields) {
      const std::string key = field_key(field);
      if (seen.insert(key).second && counts_[key]++ == 0) {
        fields_.push_back(field);
      }
    }
  }

  std::size_t count(const std::string& field) const { return counts_.at(field_key(field)); }

  std::vector<std::string> at_least(std::size_t tables) const {
    std::vector<std::string> fields = fields_;
    std::erase_if(fields, [&](const std::string& field) { return count(field) < tables; });
    return fields;
  }

private:
  std::vector<std::string> fields_;
  std::map<std::string, std::size_t> counts_;
};

bool has_field(const std::vector<std::string>& fields, const std::string& field) {
  return std::ranges::count(fields, field_key(field), field_key) > 0;
}

/// `tables` are one tool's, latest first.
void suggest_fields(std::span<const Table* const> tables, Suggestion& suggestion) {
  Tally shown;
  Tally asked;
  const Table* latest_shown = nullptr;
  std::size_t shown_tables = 0;
  for (const Table* table : tables) {
    shown.add(table->columns);
    asked.add(table->asked);
    shown_tables += table->columns.empty() ? 0 : 1;
    latest_shown = latest_shown == nullptr && !table->columns.empty() ? table : latest_shown;
  }
  std::vector<std::string> fields = shown.at_least(shown_tables / 2 + 1);
  // A tool that runs queries has other columns each time, and no one list suits it.
  if (2 * fields.size() < shown.at_least(1).size()) {
    return;
  }
  std::vector<std::string> reasons;
  for (const std::string& field : asked.at_least(std::max(least_asks, (tables.size() + 2) / 3))) {
    if (has_field(fields, field)) {
      continue;
    }
    fields.push_back(field);
    if (latest_shown == nullptr || !has_field(latest_shown->columns, field)) {
      reasons.push_back(fmt::format("{} in {}", field, asked.count(field)));
    }
  }
  if (!reasons.empty()) {
    suggestion.fields = std::move(fields);
    suggestion.why_fields =
        fmt::format("Models asked for {} of {} results.", join(reasons, ", "), tables.size());
  }
}

/// JSON's escapes are TOML's too, but TOML also forbids a bare DEL, and what is not UTF-8.
std::string toml_string(std::string_view text) {
  std::string quoted;
  for (const char c : json::quote(utf8::repair(text))) {
    quoted += c == '\x7f' ? "\\u007f" : std::string(1, c);
  }
  return quoted;
}

std::string toml_key(std::string_view name) {
  const bool is_bare = std::ranges::all_of(name, [](char c) { return is_alnum(c) || c == '_' || c == '-'; });
  return is_bare ? std::string(name) : toml_string(name);
}

std::string comment(std::string_view text) {
  return fmt::format("# {}\n", utf8::printable(utf8::repair(text)));
}

}  // namespace

std::vector<Suggestion> suggest(const History& history) {
  std::map<std::string, std::vector<const Table*>> tables;
  for (std::size_t i = history.tables.size(); i-- > 0;) {
    const Table& table = history.tables[i];
    if (auto& latest = tables[table.setting]; latest.size() < most_tables) {
      latest.push_back(&table);
    }
  }
  std::map<std::string, std::int64_t> indirect_calls;
  std::int64_t all_indirect_calls = 0;
  for (const auto& [usage, figures] : history.usage) {
    indirect_calls[usage.setting] += figures.indirect_calls;
    all_indirect_calls += figures.indirect_calls;
  }
  indirect_calls.erase("");

  std::vector<Suggestion> suggestions;
  for (const auto& [tool, calls] : indirect_calls) {
    Suggestion suggestion{.tool = tool,
                          .pin = calls >= least_indirect_calls && 10 * calls >= all_indirect_calls};
    if (suggestion.pin) {
      suggestion.why_pin =
          fmt::format("It took {} of the {} calls of unlisted tools.", calls, all_indirect_calls);
    }
    suggest_fields(tables[tool], suggestion);
    if (suggestion.pin || !suggestion.fields.empty()) {
      suggestions.push_back(std::move(suggestion));
    }
  }
  return suggestions;
}

std::string to_toml(std::span<const Suggestion> suggestions) {
  std::string text;
  for (const Suggestion& suggestion : suggestions) {
    text += fmt::format("{}[tools.{}]\n", text.empty() ? "" : "\n", toml_key(suggestion.tool));
    if (suggestion.pin) {
      text += comment(suggestion.why_pin) + "pin = true\n";
    }
    if (!suggestion.fields.empty()) {
      std::vector<std::string> fields;
      std::ranges::transform(suggestion.fields, std::back_inserter(fields), toml_string);
      text += comment(suggestion.why_fields) + fmt::format("fields = [{}]\n", join(fields, ", "));
    }
  }
  return text;
}

}  // namespace weir::stats
