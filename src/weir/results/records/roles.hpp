// What a field is for, by the naming habits that APIs share.
#pragma once

#include <cstddef>
#include <string_view>

#include "weir/results/records/name.hpp"

namespace weir::results::records {

/// In the order in which columns stand.
enum class Role {
  identifier,
  title,
  contact,  // A person's names and addresses, which are wanted together.
  kind,
  state,
  who,
  place,      // Where it is or what it belongs to: a path, a region, a project.
  reference,  // The identifier of something else.
  tags,
  measure,
  flag,
  other,
  schedule,  // A date that the record is about: a start, a deadline.
  when,      // When the record was made or changed.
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

/// `noun` has words for what the records are, in lower case: among `instances`, `InstanceId` is as good as
/// `id`.
Meaning meaning_of(std::string_view key, std::string_view noun = {});

/// Whether an object of this name holds the record's own fields: `fields`, `attributes`, `_source`.
bool is_holder(const Name& name);

/// Whether a list of this name could hold anything: `items`, `results`.
bool is_list_word(const Name& name);

/// Whether one is of little use without the other: `start` and `end`, `from` and `to`.
bool are_partners(const Name& first, const Name& second);

/// How well a member of this name stands for its object, from 0 to 100: `login` and `name` do.
int label_weight(const Name& name);

}  // namespace weir::results::records
