#include "weir/results/page/marker.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/clip.hpp"
#include "weir/results/records/roles.hpp"

namespace weir::results {
namespace {

/// The start of a key or a string, less whatever could end the marker early or be escaped when it is quoted.
std::string plain(std::string_view escaped) {
  constexpr std::size_t longest = 28;
  const std::string_view start = utf8::prefix(escaped, std::min(longest, escaped.find_first_of("]\\")));
  return std::string(start) + (start.size() < escaped.size() ? "…" : "");
}

/// The member that names an object, such as its `login`; absent if none does.
json::Value label_of(json::Value object) {
  constexpr int least_weight = 50;
  json::Value label;
  int best = least_weight;
  for (const json::Value member : object) {
    if (const int weight =
            member.escaped().empty() ? 0 : records::label_weight(records::Name(member.escaped_key()));
        weight > best) {
      best = weight;
      label = member;
    }
  }
  return label;
}

/// "login=ada, id, url and 11 more".
std::string some_keys(json::Value object) {
  constexpr std::size_t most_keys = 6;
  const json::Value label = label_of(object);
  std::vector<std::string> keys;
  if (label) {
    keys.push_back(plain(label.escaped_key()) + '=' + plain(label.escaped()));
  }
  for (auto member = object.begin(); member != object.end() && keys.size() < most_keys; ++member) {
    if ((*member).raw().data() != label.raw().data()) {
      keys.push_back(plain((*member).escaped_key()));
    }
  }
  const std::size_t others = object.size() - keys.size();
  return join(keys, ", ") + (others > 0 ? fmt::format(" and {} more", others) : "");
}

std::string what_it_holds(json::Value value) {
  if (value.is_object()) {
    return "object with " + some_keys(value);
  }
  const std::size_t count = value.size();
  const json::Value first = value.at(0);
  const std::string items = fmt::format("{} item{}", count, count == 1 ? "" : "s");
  return first.is_object() && !first.empty() ? fmt::format("{}, the first with {}", items, some_keys(first))
                                             : items;
}

/// Short members stay whole, and the long ones share what is left.
std::string clip_members(json::Value object, std::size_t bytes) {
  constexpr std::size_t short_member = 48;
  std::size_t fixed = 0;
  std::size_t long_members = 0;
  for (const json::Value member : object) {
    fixed += member.escaped_key().size() + std::min(member.raw().size(), short_member) + 4;
    long_members += member.raw().size() > short_member ? 1 : 0;
  }
  if (fixed > bytes) {
    return json::quote(marker_for_value(object));
  }
  const std::size_t each = short_member + ((bytes - fixed) / std::max<std::size_t>(long_members, 1));
  json::Object clipped;
  for (const json::Value member : object) {
    clipped.add(member.key(), json::Raw{clip_value(member, each)});
  }
  return clipped.text();
}

}  // namespace

std::string marker_for_text(std::string_view hidden) {
  return records::marker_for_count(utf8::length(hidden));
}

std::string marker_for_value(json::Value hidden) {
  return fmt::format("{}{}, {}]", records::clip_marker, size_in_words(hidden.raw().size()),
                     what_it_holds(hidden));
}

std::string clip_value(json::Value value, std::size_t bytes) {
  if (value.raw().size() <= bytes) {
    return value.compact();
  }
  if (value.is_object()) {
    return clip_members(value, bytes);
  }
  if (value.is_array()) {
    return json::quote(marker_for_value(value));
  }
  std::string clipped;
  records::append_clipped(clipped, value, bytes);
  return clipped;
}

std::string size_in_words(std::size_t bytes) {
  constexpr std::size_t kilo = 1000;
  if (bytes < 2 * kilo) {
    return fmt::format("{} bytes", bytes);
  }
  return bytes < 10 * kilo * kilo ? fmt::format("{} KB", bytes / kilo)
                                  : fmt::format("{} MB", bytes / kilo / kilo);
}

}  // namespace weir::results
