// What a field is for, by the naming habits that APIs share.
#pragma once

#include <cstddef>

#include "weir/results/records/name.hpp"

namespace weir::results::records {

/// In the order in which columns stand.
enum class Role {
  identifier,
  title,
  kind,
  state,
  who,
  place,      // Where it is or what it belongs to: a path, a region, a project.
  reference,  // The identifier of something else.
  tags,
  measure,
  flag,
  other,
  when,
  text,
  link,
  noise,
};
constexpr std::size_t role_count = static_cast<std::size_t>(Role::noise) + 1;

struct Meaning {
  Role role = Role::other;
  /// How much a reader wants it, from 0 to 100.
  int weight = 0;
};

Meaning meaning_of(const Name& name);

/// Whether an object of this name holds the record's own fields: `fields`, `attributes`, `_source`.
bool is_holder(const Name& name);

/// How well a member of this name stands for its object, from 0 to 100: `login` and `name` do.
int label_weight(const Name& name);

}  // namespace weir::results::records
