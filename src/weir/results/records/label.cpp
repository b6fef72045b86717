#include "weir/results/records/label.hpp"

#include <algorithm>

#include "weir/results/records/form.hpp"
#include "weir/results/records/roles.hpp"

namespace weir::results::records {
namespace {

constexpr int max_label_depth = 5;
/// Of a value that is the only one in its object.
constexpr int only_weight = 70;

class Labeller {
public:
  Labeller(const Shape& shape, const std::vector<bool>& dropped) : shape_(shape), dropped_(dropped) {}

  /// `weight` is that of the node itself, should it hold plain values.
  Label reduce(NodeId id, double weight, int depth) const {
    const Node& node = shape_[id];
    if (id == root_node || node.filled == 0 || dropped_[id] || depth > max_label_depth) {
      return {};
    }
    if (node.holds_arrays()) {
      const NodeId each = shape_.find(id, Step::Kind::each);
      const Label inner = reduce(each, weight, depth + 1);
      return inner.node == each && each != root_node ? Label{id, weight} : inner;
    }
    if (node.holds_objects()) {
      return reduce_object(id, depth);
    }
    return form_of(node) == Form::url ? Label{id, weight / 4} : Label{id, weight};
  }

private:
  Label reduce_object(NodeId id, int depth) const {
    const Node& node = shape_[id];
    // A user of the type "person" has a member `person`, and yet goes by its name.
    const NodeId tagged = tagged_member(shape_, id);
    if (tagged != root_node && !has_member(id, "name") && !has_member(id, "plain_text")) {
      return reduce(tagged, only_weight, depth + 1);
    }
    Label best;
    for (const NodeId child : shape_.children(id)) {
      const Node& member = shape_[child];
      const double share = std::min(1.0, static_cast<double>(member.filled) / node.filled);
      const double weight = weight_of(member, node) * (0.3 + 0.7 * share);
      if (weight > best.weight) {
        Label label = reduce(child, weight, depth + 1);
        label.weight = std::min(label.weight, weight);
        best = label.weight > best.weight ? label : best;
      }
    }
    return best;
  }

  bool has_member(NodeId id, std::string_view key) const {
    return shape_.find(id, Step::Kind::member, key) != root_node;
  }

  static int weight_of(const Node& member, const Node& object) {
    if (member.filled == 0) {
      return 0;
    }
    const Name name(member.key);
    // `status.status`
    int weight = member.key == object.key ? 90 : label_weight(name);

    // What is the same in all of them cannot tell them apart.
    weight -= object.varies && !member.varies && weight <= 80 ? weight / 4 : 0;
    if (weight == 0 && member.children > 0 &&
        name.is("nodes edges node data items values results user assignee start")) {
      return 85;
    }
    return object.children == 1 ? std::max(weight, only_weight) : weight;
  }

  const Shape& shape_;
  const std::vector<bool>& dropped_;
};

}  // namespace

Label label_of(const Shape& shape, NodeId id, const std::vector<bool>& dropped) {
  return Labeller(shape, dropped).reduce(id, only_weight, 0);
}

NodeId tagged_member(const Shape& shape, NodeId id) {
  const NodeId type = shape.find(id, Step::Kind::member, "type");
  if (type == root_node || shape[type].sample_count == 0) {
    return root_node;
  }
  return shape.find(id, Step::Kind::member, shape[type].samples().front().escaped());
}

}  // namespace weir::results::records
