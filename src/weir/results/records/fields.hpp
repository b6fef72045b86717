// The fields that a list has, and the one that a model meant by a name.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "weir/base/result.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

/// Reads every record once, when made. It then needs the list's Document, but not the List.
class Fields {
public:
  explicit Fields(const List& list);
  Fields(Fields&&) noexcept;
  Fields& operator=(Fields&&) noexcept;
  ~Fields();

  /// The records' own members, in order of first appearance: what `select *` gives.
  std::vector<Field> top() const;
  /// Every field, objects and arrays too: `user`, `user.login`, `labels`, `labels[].name`.
  std::vector<Field> all() const;

  /// The exact spelling wins. Otherwise `[]`, quotes, case and a leading `fields.` or the like do not matter,
  /// if one field alone is meant: `labels.name`, `labels.app.io/name`. `labels[0].name` works too.
  /// The error names the nearest fields.
  Result<Field> resolve(std::string_view name) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weir::results::records
