#include "weir/results/records/arrangement.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/base/unique_names.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/roles.hpp"
#include "weir/results/records/shape.hpp"

namespace weir::results::records {
namespace {

/// Likeness is judged on this many members, and on this many keys of each.
constexpr std::size_t compared = 16;
/// An object of this many members of one kind is a map, whatever they hold.
constexpr std::size_t least_map_size = 50;
/// A record with more members than this is more than a carrier.
constexpr std::size_t most_carrier_members = 6;

std::vector<std::string_view> first_keys(json::Value object) {
  std::vector<std::string_view> keys;
  for (auto member = object.begin(); member != object.end() && keys.size() < compared; ++member) {
    keys.push_back((*member).escaped_key());
  }
  return keys;
}

bool are_alike(json::Value a, json::Value b) {
  const std::vector<std::string_view> ours = first_keys(a);
  const std::vector<std::string_view> theirs = first_keys(b);
  const std::size_t shared =
      std::ranges::count_if(ours, [&](std::string_view key) { return std::ranges::count(theirs, key) > 0; });
  return shared > 0 && shared * 2 >= std::max(ours.size(), theirs.size());
}

/// A key with digits in it, or one that its record repeats.
bool is_keyed_by_id(json::Value member) {
  const std::string_view key = member.escaped_key();
  return std::ranges::count_if(key, is_digit) * 4 >= std::ssize(key) ||
         std::ranges::any_of(member, [&](json::Value field) { return field.escaped() == key; });
}

std::string column_name(json::Value column) {
  if (column.is_string()) {
    return column.string();
  }
  for (const std::string_view key :
       {"name", "Name", "ColumnName", "column_name", "text", "label", "title", "id"}) {
    if (column[key].is_string()) {
      return column[key].string();
    }
  }
  return {};
}

/// An array of `width` column names, in `value` or not far below it.
json::Value find_columns(json::Value value, std::size_t width, int depth) {
  if (value.is_array()) {
    const bool fits =
        Name(value.escaped_key())
            .has_word("columns column cols fields headers header keys meta schema row") &&
        value.size() == width &&
        std::ranges::all_of(value, [](json::Value c) { return c.is_string() || !column_name(c).empty(); });
    return fits ? value : json::Value();
  }
  for (const json::Value member : depth > 0 ? value : json::Value()) {
    if (const json::Value columns = find_columns(member, width, depth - 1)) {
      return columns;
    }
  }
  return {};
}

bool is_record(json::Value record) {
  return record.is_object() && std::ranges::any_of(record, [](json::Value member) {
           const Role role = meaning_of(member.escaped_key()).role;
           return role == Role::identifier || role == Role::reference || role == Role::title ||
                  Name(member.escaped_key()).is("message");
         });
}

/// Whether a member beside the carried one says too little to make its object a record.
bool is_incidental(json::Value member, bool beside_array) {
  const Name name(member.escaped_key());
  if (!beside_array) {
    return name.is("cursor typename");
  }
  const Role role = meaning_of(member.escaped_key()).role;
  return !is_filled(member) || role == Role::reference || role == Role::noise || name.last() == "id" ||
         is_heading(member);
}

bool carries_nothing(json::Value record) {
  return record.is_object() && std::ranges::all_of(record, [](json::Value member) {
           return member.empty() && is_incidental(member, true) &&
                  !equals_ignoring_case(member.escaped_key(), "id");
         });
}

/// The member that is all there is to `record`, if there is one.
json::Value carried_by(json::Value record) {
  if (!record.is_object() || record.empty() || record.size() > most_carrier_members) {
    return {};
  }
  const json::Value largest =
      record["node"] ? record["node"]
                     : *std::ranges::max_element(record, {}, [](json::Value v) { return v.raw().size(); });
  const bool is_list = largest.is_array();
  if (is_list ? !is_record(largest.at(0)) || largest.raw().size() * 4 < record.raw().size() * 3
              : !is_record(largest) && largest.escaped_key() != "node") {
    return {};
  }
  const bool is_all = std::ranges::all_of(record, [&](json::Value member) {
    // A plain `id` makes a thing of its own, such as an order with its lines.
    return member.escaped_key() == largest.escaped_key() ||
           (is_incidental(member, is_list) && !equals_ignoring_case(member.escaped_key(), "id"));
  });
  return is_all ? largest : json::Value();
}

bool unwrap_once(List& list) {
  const auto first = std::ranges::find_if_not(list.records, carries_nothing);
  const json::Value model = first == list.records.end() ? json::Value() : carried_by(*first);
  if (!model) {
    return false;
  }
  const std::string key = model.key();
  std::vector<json::Value> inner;
  std::vector<json::Value> passed;
  std::size_t empty = 0;
  for (const json::Value record : list.records) {
    const json::Value carried = record[key];
    const bool is_alike = carried && carried.is_array() == model.is_array();
    const bool is_empty = model.is_array() && !is_filled(carried) && carries_nothing(record);
    if ((!is_alike && !is_empty) || passed.size() > most_carrier_members) {
      return false;
    }
    if (model.is_array()) {
      empty += carried.empty() ? 1 : 0;
      inner.insert(inner.end(), carried.begin(), carried.end());
    } else {
      inner.push_back(carried);
    }
    for (const json::Value member : record) {
      const auto has_its_key = [&](json::Value other) { return other.escaped_key() == member.escaped_key(); };
      if (member.escaped_key() != model.escaped_key() && passed.size() <= most_carrier_members &&
          std::ranges::none_of(passed, has_its_key)) {
        passed.push_back(member);
      }
    }
  }
  if (passed.size() > most_carrier_members) {
    return false;
  }
  const std::string carriers = list.path.ends_with("[]") ? list.path : list.path + "[]";
  const auto outer = std::make_shared<const std::vector<json::Value>>(std::move(list.records));
  for (const json::Value member : passed) {
    list.passed_over.push_back({member_path(carriers, member.key()), member.key(), outer});
  }
  list.path = member_path(carriers, key) + (model.is_array() ? "[]" : "");
  list.records = std::move(inner);
  list.empty_carriers += empty;
  return model.is_array();
}

}  // namespace

bool is_heading(json::Value member) {
  const Role role = meaning_of(member.escaped_key()).role;
  return member.is_string() && (role == Role::place || role == Role::kind);
}

Keying keying_of(json::Value value) {
  if (!value.is_object() || value.empty()) {
    return Keying::none;
  }
  const json::Kind kind = (*value.begin()).kind();
  if (!std::ranges::all_of(value,
                           [&](json::Value member) { return member.kind() == kind || member.is_null(); })) {
    return Keying::none;
  }
  const std::size_t size = value.size();
  std::size_t judged = 0;
  std::size_t alike = 0;
  std::size_t by_id = 0;
  json::Value previous;
  for (auto member = value.begin(); kind == json::Kind::object && member != value.end() && judged < compared;
       previous = *member++, ++judged) {
    alike += are_alike(previous, *member) ? 1 : 0;
    by_id += is_keyed_by_id(*member) ? 1 : 0;
  }
  const bool is_regular = alike > 0 && (alike + 1) * 4 > judged * 3;
  if (is_regular && by_id * 4 > judged * 3) {
    return Keying::by_id;
  }
  return (is_regular && size >= 4) || size >= least_map_size ? Keying::by_name : Keying::none;
}

std::vector<std::string> distinct_names(json::Value columns) {
  std::vector<std::string> names;
  UniqueNames unique;
  for (const json::Value column : columns) {
    names.push_back(unique.take(column_name(column)));
  }
  return names;
}

json::Value find_column_names(const List& list, std::size_t width) {
  for (const Member& other : list.others) {
    if (const json::Value columns = width > 0 ? find_columns(other.value, width, 2) : json::Value()) {
      return columns;
    }
  }
  return {};
}

void name_columns(List& list) {
  if (list.records.empty() || !std::ranges::all_of(list.records, &json::Value::is_array)) {
    return;
  }
  const json::Value columns =
      find_column_names(list, std::ranges::max(list.records, {}, &json::Value::size).size());
  const auto is_boxed = [](json::Value cell) { return cell.is_object() && cell.size() == 1; };
  if (!columns || std::ranges::all_of(list.records.front(), is_boxed)) {
    return;
  }
  list.column_names = distinct_names(columns);
  // The header says all that an array of names does.
  if (std::ranges::all_of(columns, &json::Value::is_string)) {
    std::erase_if(list.others,
                  [&](const Member& other) { return other.value.raw().data() == columns.raw().data(); });
  }
}

void unwrap_records(List& list) {
  while (unwrap_once(list)) {
  }
}

}  // namespace weir::results::records
