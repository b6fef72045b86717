#include "weir/results/records/omitted.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "weir/base/text.hpp"
#include "weir/results/records/roles.hpp"

namespace weir::results::records {
namespace {

// Bytes for the names in the record, in an object that holds its columns, and in any other.
constexpr std::size_t least_record_room = 280;
constexpr std::size_t most_record_room = 480;
constexpr std::size_t section_room = 110;
constexpr std::size_t inner_room = 7;
constexpr std::size_t longest_key = 80;
constexpr std::size_t least_family = 3;
constexpr std::size_t most_empty_named = 4;

/// `_url` of `html_url`, and `Url` of `htmlUrl`.
std::string_view ending_of(std::string_view key) {
  const std::size_t size = Name(key).last().size();
  if (size == 0 || size >= key.size()) {
    return {};
  }
  return key.substr(key.size() - size - (key[key.size() - size - 1] == '_' ? 1 : 0));
}

struct Entry {
  NodeId id;
  int rank;
  /// Set if it stands for all the members with this ending.
  std::string_view family;
};

class Describer {
public:
  Describer(const Shape& shape, std::span<const NodeId> shown)
      : shape_(shape), shown_(shown), shown_inside_(shape.size()) {
    for (NodeId id : shown) {
      for (; id != root_node; id = shape[id].parent) {
        ++shown_inside_[id];
      }
    }
  }

  std::string describe_record() const {
    std::vector<Entry> entries = entries_of(root_node);
    const std::size_t empty =
        std::ranges::count(entries, 0, [&](const Entry& e) { return shape_[e.id].filled; });
    const bool counts_empty = empty > most_empty_named;
    if (counts_empty) {
      entries.resize(entries.size() - empty);
    }
    const std::size_t room =
        std::clamp<std::size_t>(shape_[root_node].bytes / 200, least_record_room, most_record_room);
    std::vector<std::string> names = name_entries(entries, room, 0);
    const std::size_t unnamed = entries.size() - names.size();
    if (counts_empty) {
      names.push_back(fmt::format("+{} empty", empty));
    }
    if (shape_[root_node].overflows) {
      names.emplace_back("+many more");
    } else if (unnamed > 0) {
      names.push_back(fmt::format("+{} more", unnamed));
    }
    return join(names, " ");
  }

private:
  bool is_shown(NodeId id) const { return std::ranges::find(shown_, id) != shown_.end(); }

  bool is_section(NodeId id) const {
    return shown_inside_[id] > 1 || (shown_inside_[id] == 1 && is_holder(Name(shape_[id].key)));
  }

  /// Whether nothing in it is left out.
  bool is_covered(NodeId id) const {
    if (shown_inside_[id] == 0 || is_shown(id)) {
      return shown_inside_[id] > 0;
    }
    const Node& node = shape_[id];
    return !node.overflows && node.filled == node.objects + node.arrays &&
           std::ranges::all_of(shape_.children(id), [&](NodeId child) {
             return shape_[child].kind == Step::Kind::match || is_covered(child);
           });
  }

  int rank_of(NodeId id, Meaning meaning) const {
    const Node& node = shape_[id];
    if (node.filled == 0) {
      return -1;
    }
    if (is_section(id)) {
      return 200;
    }
    // Bulk is worth naming whatever it is called: it is what the reader is not getting.
    const bool is_bulky = node.bytes * 8 > shape_[root_node].bytes && shown_inside_[id] == 0 &&
                          meaning.role != Role::link && (meaning.role != Role::noise || node.children == 0);
    return (is_bulky ? 100 : 0) + meaning.weight / (shown_inside_[id] > 0 ? 2 : 1) + (node.varies ? 20 : 0);
  }

  /// The members that are not covered, best first and empty ones last.
  std::vector<Entry> entries_of(NodeId parent) const {
    std::vector<Entry> entries;
    for (const NodeId id : shape_.children(parent)) {
      const Node& node = shape_[id];
      if ((node.kind == Step::Kind::member || node.kind == Step::Kind::index) && !is_covered(id)) {
        const Meaning meaning = meaning_of(node.key);
        const bool is_link = meaning.role == Role::link && parent == root_node && node.children == 0;
        entries.push_back({id, rank_of(id, meaning), is_link ? ending_of(node.key) : ""});
      }
    }
    join_families(entries);
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(-entry.rank, entry.id); });
    return entries;
  }

  void join_families(std::vector<Entry>& entries) const {
    std::map<std::string_view, std::size_t> sizes;
    for (const Entry& entry : entries) {
      sizes[entry.family] += entry.family.empty() || entry.rank < 0 ? 0 : 1;
    }
    std::erase_if(sizes, [&](const auto& family) {
      return family.second < least_family ||
             std::ranges::any_of(shown_, [&](NodeId id) { return shape_[id].key.ends_with(family.first); });
    });
    std::vector<Entry> joined;
    for (Entry entry : entries) {
      const auto family = sizes.find(entry.family);
      if (family == sizes.end()) {
        joined.push_back({entry.id, entry.rank, {}});
      } else if (entry.rank >= 0 && std::exchange(family->second, 0) > 0) {
        joined.push_back({entry.id, 60, entry.family});
      }
    }
    entries = std::move(joined);
  }

  std::vector<std::string> name_entries(std::span<const Entry> entries, std::size_t room, int depth) const {
    std::vector<std::string> names;
    std::size_t used = 0;
    for (const Entry& entry : entries) {
      if (used >= room) {
        break;
      }
      if (shape_[entry.id].key.size() <= longest_key) {
        names.push_back(entry.family.empty() ? describe(entry.id, depth) : "*" + std::string(entry.family));
        used += names.back().size() + 1;
      }
    }
    return names;
  }

  std::string key_of(NodeId id) const {
    const Node& node = shape_[id];
    if (node.kind == Step::Kind::index && !shape_.has_named_positions()) {
      return fmt::format("[{}]", node.key);
    }
    // Spaces and commas separate the names here, and the rest would read as this notation.
    const bool is_plain = node.key.find_first_of(" ,{}*+") == std::string_view::npos;
    return is_plain ? member_path({}, node.key) : quoted_member(node.key);
  }

  std::string describe(NodeId id, int depth) const {
    std::string name = key_of(id);
    const std::size_t shown = shown_inside_[id];
    bool is_array = false;
    while (shape_[id].objects == 0 && shape_[id].children > 0 &&
           shape_[shape_[id].first_child].children > 0) {
      id = shape_[id].first_child;
      name += "[]";
      is_array = true;
    }
    if (shown == 0 && (shape_[id].objects == 0 || (depth > 0 && !is_array))) {
      return name;
    }
    if (shown == 0 && (!is_array || depth > 1)) {
      return name + ".*";
    }

    return name + describe_members(id, is_section(id) ? section_room : inner_room, depth + 1);
  }

  std::string describe_members(NodeId id, std::size_t room, int depth) const {
    const std::vector<Entry> entries = entries_of(id);
    std::vector<std::string> names = name_entries(entries, room, depth);
    if (names.size() < entries.size() || shape_[id].overflows || shape_[id].arrays > 0 || names.empty()) {
      names.emplace_back("…");
    }
    if (names.size() == 1) {
      return names.front().starts_with('[') ? names.front() : '.' + names.front();
    }
    return ".{" + join(names, ",") + "}";
  }

  const Shape& shape_;
  std::span<const NodeId> shown_;
  /// For each node, how many shown fields are it or inside it.
  std::vector<std::uint16_t> shown_inside_;
};

}  // namespace

std::string describe_omitted(const Shape& shape, std::span<const NodeId> shown) {
  return Describer(shape, shown).describe_record();
}

}  // namespace weir::results::records
