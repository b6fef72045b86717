// The tree of all the fields in a list, with what each holds. It is made in one pass over every record, which
// allocates for a new field but never for a value. It points into the list's Document.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weir/results/records/field.hpp"
#include "weir/results/records/list.hpp"

namespace weir::results::records {

using NodeId = std::uint32_t;

/// The records themselves. No node has it as a child, so it also stands for "none".
constexpr NodeId root_node = 0;

struct Node {
  /// `match` is one named element of an array of name-value pairs, such as tags or headers.
  Step::Kind kind = Step::Kind::member;
  /// A member whose key reads the same in the source.
  bool is_plain_member = false;
  /// Decoded: a member's key, a position's column name, or a pair's name.
  std::string_view key;
  NodeId parent = root_node;
  NodeId first_child = root_node;
  NodeId last_child = root_node;
  NodeId next_sibling = root_node;
  std::uint32_t children = 0;
  /// Among its siblings.
  std::uint32_t position = 0;

  /// How many values it has had, and how many of those were not null, "", [] or {}.
  std::uint32_t seen = 0;
  std::uint32_t filled = 0;
  /// How many records have a filled value here.
  std::uint32_t rows = 0;
  std::uint32_t last_row = 0;
  /// Of the filled values.
  std::uint32_t objects = 0;
  std::uint32_t arrays = 0;
  std::uint32_t trues = 0;
  std::uint64_t bytes = 0;
  std::string_view first_filled;
  /// Whether filled values differ.
  bool varies = false;
  /// It has more children than are listed.
  bool overflows = false;

  /// Filled values from records all over the list, at most one from each.
  static constexpr std::size_t max_samples = 8;
  std::uint8_t sample_count = 0;
  std::uint32_t sample_stride = 3;
  std::array<json::Value, max_samples> sample_values;

  std::span<const json::Value> samples() const { return {sample_values.data(), sample_count}; }
  bool holds_objects() const { return objects * 2 > filled; }
  bool holds_arrays() const { return arrays * 2 > filled; }
  std::size_t mean_bytes() const { return filled == 0 ? 0 : bytes / filled; }
};

class Shape {
public:
  explicit Shape(const List& list);

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  /// Parents come before their children.
  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  std::size_t rows() const { return nodes_[root_node].seen; }
  /// Whether the list has the field `_value`: some record is a plain value, or there is no other field.
  bool has_bare_values() const { return has_bare_values_ || (size() == 1 && rows() > 0); }

  /// Whether there are several records, and all have one and the same filled value here.
  bool is_constant(NodeId id) const;

  /// `root_node` if there is none.
  NodeId find(NodeId parent, Step::Kind kind, std::string_view key = {}) const;
  /// In order of first appearance.
  std::vector<NodeId> children(NodeId parent) const;
  /// Whether positions go by column names.
  bool has_named_positions() const { return named_positions_; }
  /// For the root, `_value`.
  Field field(NodeId id) const;

private:
  void visit_record(json::Value record);
  void visit(NodeId id, json::Value value, std::size_t depth);
  void visit_members(NodeId id, json::Value object, std::size_t depth);
  void visit_elements(NodeId id, json::Value array, std::size_t depth);
  void visit_pair(NodeId array, json::Value element, std::size_t depth);
  void count(Node& node, json::Value value) const;

  NodeId find_or_add(NodeId parent, Step::Kind kind, std::string_view key);
  NodeId find_or_add_escaped(NodeId parent, Step::Kind kind, std::string_view escaped);
  std::size_t slot_of(NodeId parent, Step::Kind kind, std::string_view key) const;
  Step step(NodeId id) const;

  std::vector<Node> nodes_;
  /// An open-addressed index of the nodes, by parent and key.
  std::vector<NodeId> slots_;
  /// Keys that are not in the source as they stand.
  std::deque<std::string> keys_;
  std::vector<NodeId> positions_;
  bool named_positions_ = false;
  bool has_bare_values_ = false;
  std::uint32_t row_ = 0;
};

/// Not null, "", [] or {}.
bool is_filled(json::Value value);

/// The name and the value of `{"Key":"env","Value":"prod"}`; both absent for anything else.
std::pair<json::Value, json::Value> as_pair(json::Value element);

}  // namespace weir::results::records
