// A large JSON object in brief: its small members, and the paths and sizes of its large ones.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "weir/json/value.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results {

/// A header line, then `["path",value]` for each member. `path` leads to `object`.
std::string outline(json::Value object, std::string_view path);

/// The same for an envelope: one JSON object, by path, with small values whole.
std::string outline_briefly(std::span<const records::Member> members);

/// `value` less the members whose paths, such as `panels[].targets`, match one of `globs`.
std::string without_members(json::Value value, std::span<const std::string> globs);

struct InnerText {
  records::Member text;
  /// The other members of the objects on the way to it.
  std::vector<records::Member> others;
};

/// A string of several lines that is nearly all of `object`, such as a job's log beside its id.
std::optional<InnerText> find_inner_text(json::Value object);

}  // namespace weir::results
