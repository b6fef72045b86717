#include "weir/results/read/outline.hpp"

#include <algorithm>
#include <vector>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/records/clip.hpp"
#include "weir/results/records/field.hpp"

namespace weir::results {
namespace {

using records::Member;

/// Values up to this size are always whole, and a marker is no longer.
constexpr std::size_t narrowest = 100;
constexpr std::size_t widest = 800;

std::vector<Member> members_of(json::Value object, const std::string& path) {
  std::vector<Member> members;
  for (const json::Value member : object) {
    members.push_back({records::member_path(path, member.key()), member});
  }
  return members;
}

std::size_t cost_of(std::span<const Member> members, std::size_t width) {
  std::size_t bytes = 0;
  for (const auto& [path, value] : members) {
    bytes +=
        path.size() +
        (value.raw().size() <= width || value.is_string() ? std::min(value.raw().size(), width) : narrowest) +
        4;
  }
  return bytes;
}

std::size_t width_within(std::span<const Member> members, std::size_t bytes) {
  std::size_t width = widest;
  while (width > narrowest && cost_of(members, width) > bytes) {
    width /= 2;
  }
  return width;
}

std::string in_brief(json::Value value, std::size_t width) {
  return value.is_object() && value.raw().size() > width ? json::quote(marker_for_value(value))
                                                         : clip_value(value, width);
}

/// Puts the members of large objects in their place, the largest first, while there is room.
void open_large_objects(std::vector<Member>& members, std::size_t bytes) {
  constexpr std::size_t most_members = 60;
  const auto size_if_open = [&](const Member& member) {
    const json::Value value = member.value;
    return value.is_object() && !value.empty() && value.size() <= most_members ? value.raw().size() : 0;
  };
  while (!members.empty() && cost_of(members, narrowest) < bytes) {
    const auto largest = std::ranges::max_element(members, {}, size_if_open);
    if (size_if_open(*largest) <= widest) {
      return;
    }
    const auto inner = members_of(largest->value, largest->path);
    if (cost_of(members, narrowest) + cost_of(inner, narrowest) > bytes) {
      return;
    }
    members.insert(members.erase(largest), inner.begin(), inner.end());
  }
}

json::Item keep_members(json::Value value, const std::string& path, std::span<const std::string> globs) {
  if (value.is_array()) {
    json::Array elements;
    for (const json::Value element : value) {
      elements.add(keep_members(element, path + "[]", globs));
    }
    return elements;
  }
  if (!value.is_object()) {
    return value;
  }
  json::Object kept;
  for (const Member& member : members_of(value, path)) {
    if (std::ranges::none_of(globs,
                             [&](const std::string& glob) { return matches_glob(glob, member.path); })) {
      kept.add(member.value.key(), keep_members(member.value, member.path, globs));
    }
  }
  return kept;
}

}  // namespace

std::string outline(json::Value object, std::string_view path) {
  constexpr std::size_t bytes = 3200;
  auto members = members_of(object, std::string(path));
  open_large_objects(members, bytes);
  const std::size_t width = width_within(members, bytes);
  std::string lines = R"(["path","value"])";
  for (const Member& member : members) {
    lines += fmt::format("\n[{},{}]", json::quote(member.path), in_brief(member.value, width));
  }
  return lines;
}

std::string outline_briefly(std::span<const Member> members) {
  constexpr std::size_t bytes = 1200;
  const std::size_t width = width_within(members, bytes);
  json::Object object;
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (cost_of(members.first(i), width) > 2 * bytes) {
      object.add(records::marker_for_count(members.size() - i), "path . lists all");
      break;
    }
    Member member = members[i];
    // An object of one member says less than that member does.
    while (member.value.is_object() && member.value.raw().size() > width && member.value.size() == 1) {
      member = members_of(member.value, member.path).front();
    }
    object.add(member.path, json::Raw{in_brief(member.value, width)});
  }
  return object.text();
}

std::string without_members(json::Value value, std::span<const std::string> globs) {
  return keep_members(value, "", globs).text();
}

std::optional<InnerText> find_inner_text(json::Value object) {
  InnerText inner{.text = {"", object}};
  while (inner.text.value.is_object()) {
    const auto members = members_of(inner.text.value, inner.text.path);
    inner.text = {};
    for (const Member& member : members) {
      if (member.value.raw().size() * 5 > object.raw().size() * 4) {
        inner.text = member;
      } else {
        inner.others.push_back(member);
      }
    }
  }
  return contains(inner.text.value.escaped(), "\\n") ? std::optional(std::move(inner)) : std::nullopt;
}

}  // namespace weir::results
