// A field is the way from a record to one of its values, and has one spelling:
//
//   user.login              a member of a member
//   labels[].name           gathered from every element of an array
//   labels['app.io/name']   a key that is empty or holds one of . [ ]; inside, \ escapes ' and itself
//   [0]                     by position, in a record that is an array
//   Tags[Key=Name].Value    in the first element whose `Key` is "Name"
//   _key, _value            a record's key in an object keyed by id; a record that is no object, itself
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weir/json/value.hpp"

namespace weir::results::records {

constexpr std::string_view key_field = "_key";
constexpr std::string_view value_field = "_value";

struct Step {
  enum class Kind { member, each, index, slice, match, own_key };

  Kind kind = Kind::member;
  /// Of `member` and `match`, decoded.
  std::string key;
  /// Of `match`: the text of the string, number or boolean at `key`.
  std::string text;
  /// Of `index` and `slice`. Negative ones count from the end; `last` is not included.
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// Adds a step to the spelling of a field or a path.
void append_step(std::string& path, const Step& step);
/// The spelling of the member `key` of what `path` leads to; an empty `path` is the root.
std::string member_path(std::string path, std::string_view key);
/// `['key']`, which reads as that member whatever the key holds.
std::string quoted_member(std::string_view key);

/// What a record holds in a field. With neither member set, the record lacks the field.
struct Cell {
  json::Value value;
  /// For what is not one value of the source: the text of `_key`, or a gathered array as compact JSON.
  std::optional<std::string> text;
};

/// Made by `Fields` (fields.hpp).
class Field {
public:
  using Carriers = std::shared_ptr<const std::vector<json::Value>>;

  /// With `carriers`, the steps start at the one that holds the record.
  Field(std::string name, std::vector<Step> steps, Carriers carriers = nullptr);

  const std::string& name() const { return name_; }
  const std::vector<Step>& steps() const { return steps_; }
  /// Whether it goes through `[]`, so that its cells are arrays. Nested arrays give one flat array.
  bool gathers() const { return gathers_; }

  /// Allocates only for `Cell::text`.
  Cell cell(json::Value record) const;
  /// The value, unless the field gathers or is `_key`.
  json::Value find(json::Value record) const;
  /// Appends the values that a gathering field reaches. False if the record lacks the array itself.
  bool gather(json::Value record, std::vector<json::Value>& values) const;

private:
  json::Value start_for(json::Value record) const;

  std::string name_;
  std::vector<Step> steps_;
  Carriers carriers_;
  bool gathers_;
};

/// `_key`.
Field own_key_field();

}  // namespace weir::results::records
