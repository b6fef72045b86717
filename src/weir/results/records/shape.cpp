#include "weir/results/records/shape.hpp"

#include <algorithm>
#include <functional>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/steps.hpp"

namespace weir::results::records {
namespace {

// Past these, keys are data rather than names. Such fields can still be read by their exact spelling.
constexpr std::size_t max_nodes = 40000;
constexpr std::size_t max_top_fields = 20000;
constexpr std::size_t max_inner_fields = 1000;
constexpr std::size_t max_field_depth = 16;
/// A longer array is one value, such as a vector, rather than a row.
constexpr std::size_t max_unnamed_positions = 64;

}  // namespace

std::pair<json::Value, json::Value> as_pair(json::Value element) {
  auto member = element.begin();
  if (!element.is_object() || member == element.end()) {
    return {};
  }
  json::Value name = *member++;
  if (member == element.end() || std::next(member) != element.end()) {
    return {};
  }
  json::Value value = *member;
  if (equals_ignoring_case(name.escaped_key(), "value")) {
    std::swap(name, value);
  }
  const bool is_pair = name.is_string() && equals_ignoring_case(value.escaped_key(), "value") &&
                       is_one_of(to_lower(name.escaped_key()), {"key", "name", "field"});
  return is_pair ? std::pair(name, value) : std::pair<json::Value, json::Value>();
}

bool is_filled(json::Value value) {
  if (value.is_array() || value.is_object()) {
    return !value.empty();
  }
  return value && !value.is_null() && value.raw() != "\"\"";
}

Shape::Shape(const List& list) : slots_(1024), named_positions_(!list.column_names.empty()) {
  nodes_.reserve(slots_.size() / 2);
  nodes_.emplace_back();
  for (const std::string& name : list.column_names) {
    positions_.push_back(find_or_add(root_node, Step::Kind::index, keys_.emplace_back(name)));
  }
  for (const json::Value record : list.records) {
    ++row_;
    visit_record(record);
  }
}

void Shape::visit_record(json::Value record) {
  count(nodes_[root_node], record);
  if (record.is_object()) {
    visit_members(root_node, record, 1);
  } else if (record.is_array() && !record.empty() &&
             record.size() <= (named_positions_ ? positions_.size() : max_unnamed_positions)) {
    std::size_t position = 0;
    for (const json::Value element : record) {
      if (position == positions_.size()) {
        const std::string& key = keys_.emplace_back(std::to_string(position));
        positions_.push_back(find_or_add(root_node, Step::Kind::index, key));
      }
      if (const NodeId id = positions_[position++]) {
        visit(id, element, 1);
      }
    }
  } else {
    has_bare_values_ = has_bare_values_ || !record.is_null();
  }
}

inline void Shape::count(Node& node, json::Value value) const {
  ++node.seen;
  const std::string_view raw = value.raw();
  const char first = raw.front();
  const bool is_container = first == '{' || first == '[';
  if (first == 'n' || (is_container ? value.empty() : first == '"' && raw.size() == 2)) {
    return;
  }
  if (node.filled++ == 0) {
    node.first_filled = raw;
  } else if (!node.varies) {
    node.varies = raw != node.first_filled;
  }
  node.bytes += raw.size();
  node.objects += first == '{' ? 1 : 0;
  node.arrays += first == '[' ? 1 : 0;
  node.trues += first == 't' ? 1 : 0;
  if (node.last_row == row_) {
    return;
  }
  node.last_row = row_;
  ++node.rows;
  if (node.sample_count < Node::max_samples) {
    node.sample_values[node.sample_count++] = value;
  } else if (node.rows % node.sample_stride == 0) {
    // The stride grows with each round, so later records are met at a cost that fades.
    const std::size_t slot = node.rows / node.sample_stride % Node::max_samples;
    node.sample_values[slot] = value;
    node.sample_stride *= slot == 0 ? 4 : 1;
  }
}

inline void Shape::visit(NodeId id, json::Value value, std::size_t depth) {
  count(nodes_[id], value);
  if (value.empty()) {
    return;
  }
  if (depth == max_field_depth) {
    nodes_[id].overflows = true;
  } else if (value.is_object()) {
    visit_members(id, value, depth + 1);
  } else {
    visit_elements(id, value, depth + 1);
  }
}

void Shape::visit_members(NodeId id, json::Value object, std::size_t depth) {
  // Records mostly repeat one order of keys, so the next sibling is tried before the index.
  NodeId expected = nodes_[id].first_child;
  for (const json::Value member : object) {
    const std::string_view key = member.escaped_key();
    const Node& guess = nodes_[expected];
    const bool as_expected = guess.is_plain_member && guess.key == key;
    if (const NodeId child = as_expected ? expected : find_or_add_escaped(id, Step::Kind::member, key)) {
      visit(child, member, depth);
      expected = nodes_[child].next_sibling;
    }
  }
}

void Shape::visit_elements(NodeId id, json::Value array, std::size_t depth) {
  const NodeId each = find_or_add(id, Step::Kind::each, {});
  if (each == root_node) {
    return;
  }
  for (const json::Value element : array) {
    visit(each, element, depth);
    if (nodes_[each].children == 2) {
      visit_pair(id, element, depth);
    }
  }
}

void Shape::visit_pair(NodeId array, json::Value element, std::size_t depth) {
  const auto [name, value] = as_pair(element);
  const NodeId pair = name ? find_or_add_escaped(array, Step::Kind::match, name.escaped()) : root_node;
  if (pair != root_node && nodes_[pair].last_row != row_ && depth < max_field_depth) {
    count(nodes_[pair], element);
    if (const NodeId child = find_or_add(pair, Step::Kind::member, value.escaped_key())) {
      visit(child, value, depth + 1);
    }
  }
}

std::size_t Shape::slot_of(NodeId parent, Step::Kind kind, std::string_view key) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = (std::hash<std::string_view>()(key) + parent * std::size_t{0x9E3779B1}) & mask;
  for (; slots_[slot] != root_node; slot = (slot + 1) & mask) {
    const Node& node = nodes_[slots_[slot]];
    if (node.parent == parent && node.kind == kind && node.key == key) {
      break;
    }
  }
  return slot;
}

NodeId Shape::find(NodeId parent, Step::Kind kind, std::string_view key) const {
  return slots_[slot_of(parent, kind, key)];
}

NodeId Shape::find_or_add(NodeId parent, Step::Kind kind, std::string_view key) {
  const std::size_t slot = slot_of(parent, kind, key);
  if (slots_[slot] != root_node) {
    return slots_[slot];
  }
  Node& above = nodes_[parent];
  if (parent == root_node ? above.children >= max_top_fields
                          : above.children >= max_inner_fields || nodes_.size() >= max_nodes) {
    above.overflows = true;
    return root_node;
  }
  const NodeId id = size();
  (above.children == 0 ? above.first_child : nodes_[above.last_child].next_sibling) = id;
  above.last_child = id;
  nodes_.push_back({.kind = kind,
                    .is_plain_member = kind == Step::Kind::member && !contains(key, "\\"),
                    .key = key,
                    .parent = parent,
                    .position = above.children++});
  slots_[slot] = id;
  if (nodes_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 4, root_node);
    for (NodeId other = 1; other < size(); ++other) {
      slots_[slot_of(nodes_[other].parent, nodes_[other].kind, nodes_[other].key)] = other;
    }
  }
  return id;
}

NodeId Shape::find_or_add_escaped(NodeId parent, Step::Kind kind, std::string_view escaped) {
  if (!contains(escaped, "\\")) {
    return find_or_add(parent, kind, escaped);
  }
  const NodeId before = size();
  const NodeId id = find_or_add(parent, kind, keys_.emplace_back(json::unescape(escaped)));
  if (size() == before) {
    keys_.pop_back();
  }
  return id;
}

bool Shape::is_constant(NodeId id) const {
  if (rows() < 2 || nodes_[id].varies || nodes_[id].rows < rows()) {
    return false;
  }
  // It may come twice in a record: in an array, or under a key that is repeated.
  for (; id != root_node; id = nodes_[id].parent) {
    if (nodes_[id].seen != rows()) {
      return false;
    }
  }
  return true;
}

std::vector<NodeId> Shape::children(NodeId parent) const {
  std::vector<NodeId> ids;
  ids.reserve(nodes_[parent].children);
  for (NodeId id = nodes_[parent].first_child; id != root_node; id = nodes_[id].next_sibling) {
    ids.push_back(id);
  }
  return ids;
}

Step Shape::step(NodeId id) const {
  const Node& node = nodes_[id];
  if (node.kind == Step::Kind::match) {
    return {
        .kind = node.kind, .key = as_pair(node.samples().front()).first.key(), .text = std::string(node.key)};
  }
  if (node.kind == Step::Kind::index) {
    return {.kind = node.kind, .first = named_positions_ ? node.position : read_integer(node.key).value()};
  }
  return {.kind = node.kind, .key = std::string(node.key)};
}

Field Shape::field(NodeId id) const {
  if (id == root_node) {
    return {std::string(value_field), {}};
  }
  std::vector<Step> steps;
  NodeId top = id;
  for (; id != root_node; id = nodes_[id].parent) {
    steps.push_back(step(id));
    top = id;
  }
  std::ranges::reverse(steps);
  std::string name;
  const bool is_named_position = named_positions_ && nodes_[top].kind == Step::Kind::index;
  if (is_named_position) {
    name = member_path({}, nodes_[top].key);
  }
  for (const Step& next : std::span(steps).subspan(is_named_position ? 1 : 0)) {
    append_step(name, next);
  }
  return {std::move(name), std::move(steps)};
}

}  // namespace weir::results::records
