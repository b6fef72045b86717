#include "weir/results/records/table.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/arrangement.hpp"
#include "weir/results/records/fields.hpp"
#include "weir/results/records/identity.hpp"
#include "weir/results/records/omitted.hpp"
#include "weir/results/records/selection.hpp"

namespace weir::results::records {
namespace {

constexpr std::size_t most_flat_columns = 24;
constexpr std::size_t most_named_columns = 48;
/// For the values of a table that keeps every column, and of records that are plain values.
constexpr std::size_t generous_width = 200;

std::string without_brackets(std::string name) {
  for (std::size_t at = 0; (at = name.find("[]", at)) != std::string::npos;) {
    name.erase(at, 2);
  }
  return name;
}

bool matches(std::string_view pattern, const Field& field) {
  return matches_glob(pattern, field.name()) || matches_glob(pattern, without_brackets(field.name()));
}

std::vector<bool> find_dropped(const Shape& shape, std::span<const std::string> patterns) {
  std::vector<bool> dropped(shape.size());
  for (NodeId id = 1; id < shape.size() && !patterns.empty(); ++id) {
    const Field field = shape.field(id);
    dropped[id] = dropped[shape[id].parent] || std::ranges::any_of(patterns, [&](const std::string& pattern) {
                    return matches(pattern, field);
                  });
  }
  return dropped;
}

/// Rows such as a query gives. An API's flat records give themselves away by their links, and by being
/// ragged.
bool is_narrow_and_flat(const Shape& shape) {
  const Node& record = shape[root_node];
  if (shape.has_named_positions()) {
    return record.children <= most_named_columns;
  }
  if (record.children > most_flat_columns) {
    return false;
  }
  const bool is_few = record.children <= most_flat_columns / 2;
  std::size_t links = 0;
  std::size_t cells = 0;
  for (const NodeId id : shape.children(root_node)) {
    const Node& node = shape[id];
    const NodeId each = shape.find(id, Step::Kind::each);
    if (node.objects > 0 || (each != root_node && (shape[each].children > 0 || !is_few))) {
      return false;
    }
    links += node.filled > 0 && form_of(node) == Form::url ? 1 : 0;
    cells += node.seen;
  }
  return links <= 2 && (is_few || cells * 2 > record.children * shape.rows());
}

Selection every_column(const Shape& shape, const std::vector<bool>& dropped, std::size_t most) {
  Selection selection;
  for (const NodeId id : shape.children(root_node)) {
    if (!dropped[id] && selection.columns.size() < most) {
      const Role role = meaning_of(shape[id].key).role;
      const bool is_id = (role == Role::identifier || role == Role::reference || role == Role::link) &&
                         form_of(shape[id]) != Form::prose && shape[id].children == 0;
      selection.columns.push_back({id, is_id ? unclipped : generous_width});
    }
  }
  return selection;
}

Selection choose(const Shape& shape, const List& list, const Preferences& preferences) {
  const std::vector<bool> dropped = find_dropped(shape, preferences.drop);
  if (is_narrow_and_flat(shape)) {
    return every_column(shape, dropped, most_named_columns);
  }
  std::vector<Candidate> candidates = find_candidates(shape, list.path, dropped);
  settle_identity(candidates, shape, preferences.parameter_names);
  Selection selection = select(std::move(candidates), shape);
  if (!selection.columns.empty()) {
    return selection;
  }
  // Nothing stands out, or the records are all alike.
  for (const NodeId id : std::exchange(selection.same, {})) {
    selection.columns.push_back({id, generous_width});
  }
  for (NodeId id = 1; id < shape.size() && selection.columns.size() < most_flat_columns / 3; ++id) {
    const bool is_new = std::ranges::count(selection.columns, id, &Pick::node) == 0;
    if (!dropped[id] && shape[id].children == 0 && is_new) {
      selection.columns.push_back({id, generous_width / 2});
    }
  }
  return selection;
}

void append_cell(std::string& out, const Column& column, json::Value record) {
  std::vector<json::Value> values;
  if (!column.field.gathers()) {
    const Cell cell = column.field.cell(record);
    cell.text ? json::append_quoted(out, *cell.text) : append_clipped(out, cell.value, column.width);
  } else if (column.field.gather(record, values)) {
    append_clipped(out, values, column.width);
  } else {
    out += "null";
  }
}

std::string same_object(const Shape& shape, std::span<const NodeId> ids, json::Value record) {
  std::string text;
  for (const NodeId id : ids) {
    const Column column{shape.field(id)};
    text += text.empty() ? '{' : ',';
    json::append_quoted(text, column.field.name());
    text += ':';
    append_cell(text, column, record);
  }
  return text.empty() ? text : text + '}';
}

/// The heading over some records is as much a column as their own fields are.
void add_carriers(Table& table, const List& list, const Preferences& preferences) {
  const auto omit = [&](const std::string& name) {
    table.omitted += (table.omitted.empty() ? "" : " ") + name;
  };
  for (const auto& [path, key, carriers] : list.passed_over) {
    Field field(path, {Step{.key = key}}, carriers);
    const auto drops = [&](const std::string& pattern) { return pattern == key || matches(pattern, field); };
    if (!list.records.empty() && is_heading(field.find(list.records.front())) &&
        std::ranges::none_of(preferences.drop, drops)) {
      table.columns.push_back({std::move(field), generous_width});
    } else {
      omit(path);
    }
  }
  if (list.empty_carriers > 0) {
    omit(fmt::format("+{} groups with no rows", list.empty_carriers));
  }
}

/// The outermost fields that match, since those inside would only repeat them.
std::vector<Field> expand(const Fields& fields, std::string_view pattern) {
  if (pattern == "*") {
    return fields.top();
  }
  std::vector<Field> found = fields.all();
  std::erase_if(found, [&](const Field& field) { return !matches(pattern, field); });
  const auto depth = [](const Field& field) { return field.steps().size(); };
  const std::size_t least = found.empty() ? 0 : depth(std::ranges::min(found, {}, depth));
  std::erase_if(found, [&](const Field& field) { return depth(field) > least; });
  return found;
}

}  // namespace

std::string Table::header() const {
  std::string text = "[";
  for (const Column& column : columns) {
    text += text.size() == 1 ? "" : ",";
    json::append_quoted(text, column.field.name());
  }
  return text += ']';
}

void Table::append_row(std::string& out, json::Value record) const {
  out += '[';
  for (const Column& column : columns) {
    out += &column == columns.data() ? "" : ",";
    append_cell(out, column, record);
  }
  out += ']';
}

Table choose_table(const List& list, const Preferences& preferences) {
  Table table;
  if (list.records.empty() && list.column_names.empty()) {
    return table;
  }
  const Shape shape(list);
  const Selection selection = choose(shape, list, preferences);
  if (list.keyed) {
    table.columns.push_back({own_key_field()});
  }
  std::vector<NodeId> shown = selection.same;
  for (const Pick& pick : selection.columns) {
    Field field = shape.field(pick.node);
    // A field that repeats the key in every record is left to `omitted`.
    const auto repeats_key = [&](json::Value record) {
      const json::Value value = field.find(record);
      return (value.is_string() ? value.escaped() : value.raw()) == record.escaped_key();
    };
    if (!list.keyed || !std::ranges::all_of(list.records, repeats_key)) {
      table.columns.push_back({std::move(field), pick.width});
      shown.push_back(pick.node);
    }
  }
  if (shape.has_bare_values() || table.columns.empty()) {
    table.columns.push_back({shape.field(root_node), generous_width});
  }
  if (!selection.same.empty()) {
    table.same = same_object(shape, selection.same, list.records.front());
  }
  table.omitted = describe_omitted(shape, shown);
  add_carriers(table, list, preferences);
  return table;
}

Result<Table> table_of(const List& list, std::span<const std::string> names) {
  if (names.empty()) {
    return fail("no field is named");
  }
  const Fields fields(list);
  Table table;
  for (const std::string& name : names) {
    Result<Field> field = fields.resolve(name);
    if (field) {
      table.columns.push_back({std::move(*field)});
      continue;
    }
    std::vector<Field> matching = contains(name, "*") ? expand(fields, name) : std::vector<Field>();
    if (matching.empty()) {
      return fail(field.error());
    }
    for (Field& match : matching) {
      table.columns.push_back({std::move(match)});
    }
  }
  return table;
}

}  // namespace weir::results::records
