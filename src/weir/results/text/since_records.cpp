#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/results/records/roles.hpp"
#include "weir/results/text/display.hpp"
#include "weir/results/text/since.hpp"

namespace weir::results::text {
namespace {

using Records = std::span<const json::Value>;

constexpr std::size_t value_bytes = 120;
constexpr std::size_t glimpse_bytes = 240;
constexpr std::size_t most_fields = 20;
constexpr std::size_t most_candidates = 8;

/// A member of each record, or of an object inside it, that may tell the records apart.
struct Field {
  std::string outer;
  std::string key;

  json::Value in(json::Value record) const { return outer.empty() ? record[key] : record[outer][key]; }
  std::string name() const { return outer.empty() ? key : outer + '.' + key; }
};

constexpr int unlikely = 4;

/// By general naming habits; lower is likelier.
int rank_of(const Field& field) {
  if (!field.outer.empty() && !records::is_holder(records::Name(field.outer))) {
    return unlikely + 1;
  }
  using enum records::Role;
  constexpr std::array<records::Role, unlikely> likely = {identifier, reference, title, link};
  return static_cast<int>(std::ranges::find(likely, records::meaning_of(field.key).role) - likely.begin());
}

std::vector<Field> candidates_in(json::Value record) {
  std::multimap<int, Field> ranked;
  const auto consider = [&](const std::string& outer, json::Value member) {
    if (member.is_string() || member.is_number()) {
      const Field field{outer, member.key()};
      ranked.emplace(rank_of(field), field);
    }
  };
  for (const json::Value member : record.is_object() ? record : json::Value()) {
    consider("", member);
    for (const json::Value inner : member.is_object() ? member : json::Value()) {
      consider(member.key(), inner);
    }
  }
  std::vector<Field> fields;
  for (auto best = ranked.begin(); best != ranked.end() && fields.size() < most_candidates; ++best) {
    fields.push_back(best->second);
  }
  return fields;
}

/// For each later record, the index of the earlier one that it continues.
using Pairing = std::vector<std::optional<std::size_t>>;

/// Nothing unless every record has its own value of the field.
std::optional<Pairing> pair_by(const Field& field, Records earlier, Records later) {
  struct Seen {
    std::optional<std::size_t> earlier;
    bool later = false;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const json::Value id = field.in(earlier[i]);
    if (!id || !seen.try_emplace(id.raw(), Seen{i}).second) {
      return std::nullopt;
    }
  }
  Pairing pairing;
  for (const json::Value record : later) {
    const json::Value id = field.in(record);
    Seen& entry = seen[id.raw()];
    if (!id || std::exchange(entry.later, true)) {
      return std::nullopt;
    }
    pairing.push_back(entry.earlier);
  }
  // A measurement can be unique by chance, but then few of its values last.
  const auto lasting =
      static_cast<std::size_t>(std::ranges::count_if(pairing, [](auto index) { return index.has_value(); }));
  const bool is_identity = rank_of(field) < unlikely || 2 * lasting > std::min(earlier.size(), later.size());
  return is_identity ? std::optional(std::move(pairing)) : std::nullopt;
}

Pairing pair_by_content(Records earlier, Records later) {
  std::unordered_map<std::string, std::vector<std::size_t>> unpaired;
  for (std::size_t i = earlier.size(); i-- > 0;) {
    unpaired[earlier[i].compact()].push_back(i);
  }
  Pairing pairing(later.size());
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (const auto same = unpaired.find(later[i].compact());
        same != unpaired.end() && !same->second.empty()) {
      pairing[i] = same->second.back();
      same->second.pop_back();
    }
  }
  return pairing;
}

std::string text_of(json::Value value) {
  return value.is_string() ? value.string() : value.compact();
}

/// The value, or if it is long, a string of the part round `offset`.
json::Item brief(json::Value value, std::size_t offset = 0) {
  const std::string text = text_of(value);
  const std::string shown = window(text, offset, value_bytes);
  return shown == text ? json::Item(json::Raw{value.compact()}) : json::Item(shown);
}

/// A record's identity and its first plain members: enough to know it by.
json::Item glimpse(json::Value record, const std::optional<Field>& identity) {
  if (!record.is_object() || record.raw().size() <= glimpse_bytes) {
    return record.is_object() ? json::Item(json::Raw{record.compact()}) : brief(record);
  }
  json::Object shown;
  if (identity) {
    shown.set(identity->name(), identity->in(record));
  }
  std::size_t bytes = 0;
  for (const json::Value member : record) {
    const bool is_plain = member.is_number() || (member.is_string() && !member.escaped().starts_with("http"));
    if (is_plain && bytes < glimpse_bytes && !(identity && identity->name() == member.key())) {
      const json::Item item = brief(member);
      bytes += member.escaped_key().size() + item.text().size();
      shown.set(member.key(), item);
    }
  }
  return shown.set("…", "more");
}

/// The fields in which two values differ, by path.
class Differences {
public:
  void compare(const std::string& path, json::Value from, json::Value to) {
    if (from.raw() == to.raw()) {
      return;
    }
    if (from.is_object() && to.is_object()) {
      compare_members(path.empty() ? "" : path + '.', from, to);
    } else if (from.is_array() && to.is_array() && from.size() == to.size()) {
      std::size_t index = 0;
      for (auto a = from.begin(), b = to.begin(); a != from.end(); ++a, ++b) {
        compare(fmt::format("{}[{}]", path, index++), *a, *b);
      }
    } else if ((from.kind() != to.kind() || text_of(from) != text_of(to)) && ++count_ <= most_fields) {
      const std::size_t at = first_difference(text_of(from), text_of(to));
      fields_.add(path, json::Object().set("from", brief(from, at)).set("to", brief(to, at)));
    }
  }

  bool empty() const { return count_ == 0; }

  json::Object fields() && {
    if (count_ > most_fields) {
      fields_.add("…", fmt::format("{} more", count_ - most_fields));
    }
    return std::move(fields_);
  }

private:
  void compare_members(const std::string& prefix, json::Value from, json::Value to) {
    std::unordered_map<std::string, json::Value> unmatched;
    for (const json::Value member : from) {
      unmatched[member.key()] = member;
    }
    for (const json::Value member : to) {
      const auto match = unmatched.extract(member.key());
      compare(prefix + member.key(), match ? match.mapped() : json::Value(), member);
    }
    for (const json::Value member : from) {
      if (unmatched.erase(member.key()) > 0) {
        compare(prefix + member.key(), member, json::Value());
      }
    }
  }

  json::Object fields_;
  std::size_t count_ = 0;
};

std::pair<std::optional<Field>, Pairing> pair_records(Records earlier, Records later) {
  const Records some = later.empty() ? earlier : later;
  for (const Field& field : candidates_in(some.empty() ? json::Value() : some.front())) {
    if (auto pairing = pair_by(field, earlier, later)) {
      return {field, std::move(*pairing)};
    }
  }
  return {std::nullopt, pair_by_content(earlier, later)};
}

}  // namespace

Changes changed_records(Records earlier, Records later) {
  const auto [identity, pairing] = pair_records(earlier, later);
  std::string body;
  const auto write = [&](const json::Object& line) { body.append(line.text()) += '\n'; };
  std::size_t added = 0;
  std::size_t changed = 0;
  std::vector<bool> lasts(earlier.size());
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (!pairing[i]) {
      write(json::Object().set("added", glimpse(later[i], identity)).set("row", i + 1));
      ++added;
      continue;
    }
    lasts[*pairing[i]] = true;
    Differences differences;
    differences.compare("", earlier[*pairing[i]], later[i]);
    if (identity && !differences.empty()) {
      write(json::Object()
                .set("changed", json::Object().set(identity->name(), identity->in(later[i])))
                .set("fields", std::move(differences).fields()));
      ++changed;
    }
  }
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (!lasts[i]) {
      write(json::Object().set("removed", glimpse(earlier[i], identity)));
    }
  }
  if (body.empty()) {
    return {.summary = std::ranges::is_sorted(pairing) ? "no change" : "only the order changed"};
  }
  return {.body = std::move(body),
          .summary = fmt::format("{} added, {} removed, {} changed; matched by {}", added,
                                 std::ranges::count(lasts, false), changed,
                                 identity ? clip(identity->name(), 60) : "content")};
}

}  // namespace weir::results::text
