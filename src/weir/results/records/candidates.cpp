#include "weir/results/records/candidates.hpp"

#include <algorithm>

#include "weir/results/records/label.hpp"

namespace weir::results::records {
namespace {

/// Nothing that lies further from the record than this could be chosen.
constexpr double least_closeness = 0.4;
constexpr std::size_t long_text_bytes = 100;

/// The name says one thing and the values may say another; then the values are right.
Meaning reconcile(Meaning named, Form form, const Node& node) {
  const bool is_unnamed = named.role == Role::other;
  const bool is_id = named.role == Role::identifier || named.role == Role::reference;
  switch (form) {
    case Form::boolean:
      return named.role == Role::state || named.role == Role::flag || named.role == Role::noise
                 ? named
                 : Meaning{Role::flag, 28};
    case Form::url:
      return named.role == Role::identifier || named.role == Role::link || named.role == Role::text
                 ? named
                 : Meaning{Role::link, 8};
    case Form::moment:
      if (node.first_filled.find_first_of("-/ ") != std::string_view::npos) {
        return named.role == Role::when || named.role == Role::identifier ? named : Meaning{Role::when, 45};
      }
      return named;
    case Form::number:
      if (is_unnamed || named.role == Role::text || named.role == Role::tags) {
        return {Role::measure, 34};
      }
      return named.role == Role::when && node.mean_bytes() < 8 ? Meaning{Role::measure, 40} : named;
    case Form::opaque:
      return is_unnamed ? Meaning{Role::reference, 18} : named;
    case Form::prose:
      return (is_unnamed || is_id) && node.mean_bytes() > long_text_bytes ? Meaning{Role::text, 50} : named;
    default:
      return is_unnamed ? Meaning{Role::other, 36} : named;
  }
}

struct Part {
  NodeId id;
  Meaning meaning;
};

/// What an object has among its own plain values.
struct Identity {
  bool has_id = false;
  bool has_title = false;
  bool has_text = false;
};

class Collector {
public:
  Collector(const Shape& shape, const std::vector<bool>& dropped) : shape_(shape), dropped_(dropped) {}

  std::vector<Candidate> collect() && {
    add_section(root_node, 1, {});
    return std::move(candidates_);
  }

private:
  std::vector<Part> parts_of(NodeId id) const {
    std::vector<Part> parts;
    parts.reserve(shape_[id].children);
    for (const NodeId child : shape_.children(id)) {
      if (shape_[child].filled > 0 && !dropped_[child]) {
        parts.push_back({child, meaning_of(Name(shape_[child].key))});
      }
    }
    return parts;
  }

  Identity identity_of(NodeId id, std::span<const Part> parts) const {
    Identity identity;
    for (const auto& [child, meaning] : parts) {
      const Node& node = shape_[child];
      if (node.filled * 2 > shape_[id].filled && !node.holds_objects() && !node.holds_arrays()) {
        identity.has_id = identity.has_id || meaning.role == Role::identifier;
        identity.has_title = identity.has_title || (meaning.role == Role::title && meaning.weight >= 70);
        identity.has_text = identity.has_text || (meaning.role == Role::text && meaning.weight >= 80);
      }
    }
    return identity;
  }

  /// The object that a record with no name of its own is about: the `commit` of a commit, the `track` of an
  /// entry in a playlist.
  NodeId find_subject(std::span<const Part> parts, Identity own) const {
    NodeId subject = root_node;
    for (const auto& [id, meaning] : own.has_title || own.has_text ? std::span<const Part>() : parts) {
      const Node& node = shape_[id];
      const bool is_aside = own.has_id && meaning.role >= Role::kind && meaning.role <= Role::place;
      if (!node.holds_objects() || is_aside || node.rows * 2 < shape_.rows() || !node.varies ||
          (subject != root_node && node.bytes <= shape_[subject].bytes)) {
        continue;
      }
      const Identity inner = identity_of(id, parts_of(id));
      if (inner.has_title || inner.has_text || (inner.has_id && node.children > 6)) {
        subject = id;
      }
    }
    return subject;
  }

  bool holds_own_fields(const Part& part) const {
    if (!is_holder(Name(shape_[part.id].key))) {
      return false;
    }
    // A `status` or a `source` may also be a thing with a name.
    const bool has_other_sense = part.meaning.role != Role::other && !shape_[part.id].key.starts_with('_');
    if (has_other_sense && part.meaning.role != Role::text) {
      const Identity inner = identity_of(part.id, parts_of(part.id));
      return !inner.has_id && !inner.has_title && shape_[part.id].children > 3;
    }
    return true;
  }

  /// A section is the record, or an object that holds more of the record's own fields.
  void add_section(NodeId id, double closeness, Identity above) {
    const std::vector<Part> parts = parts_of(id);
    Identity own = identity_of(id, parts);
    own = {own.has_id || above.has_id, own.has_title || above.has_title, own.has_text || above.has_text};
    const NodeId subject = find_subject(parts, own);
    for (const Part& part : parts) {
      const Node& node = shape_[part.id];
      if (node.holds_arrays()) {
        add_array(part, closeness);
      } else if (!node.holds_objects()) {
        add_value(part, closeness, true);
      } else if (part.id == subject || holds_own_fields(part)) {
        add_section(part.id, closeness * (own.has_title ? 0.85 : 0.97), own);
      } else {
        add_object(part, closeness);
      }
    }
  }

  void add_value(const Part& part, double closeness, bool is_own) {
    if (part.meaning.role != Role::noise && (is_own || part.meaning.role != Role::link)) {
      add(part.id, part.id, part.meaning, closeness, is_own);
    }
  }

  void add_array(const Part& part, double closeness) {
    if (part.meaning.role == Role::noise || part.meaning.role == Role::link) {
      return;
    }
    for (const NodeId pair : shape_.children(part.id)) {
      if (shape_[pair].kind == Step::Kind::match && shape_[pair].children > 0) {
        const Name name(shape_[pair].key);
        const Meaning meaning = meaning_of(name);
        if (name.count() == 1 && meaning.weight >= 55 && !dropped_[shape_[pair].first_child]) {
          add(shape_[pair].first_child, pair, meaning, closeness * 0.9, true);
        }
      }
    }
    add_label(part, closeness);
  }

  void add_object(const Part& part, double closeness) {
    if (part.meaning.role == Role::noise || part.meaning.role == Role::link) {
      return;
    }
    const NodeId label = add_label(part, closeness);
    const bool is_thing = shape_.find(part.id, Step::Kind::member, "id") != root_node;
    const double inside = closeness * (label == root_node ? 0.75 : 0.62);
    if (is_thing || inside < least_closeness) {
      return;
    }
    // A mere group, such as `stats` or `placement`: its values describe the record.
    for (Part inner : parts_of(part.id)) {
      if (inner.meaning.role == Role::identifier || inner.meaning.role == Role::title) {
        inner.meaning = {inner.meaning.role == Role::title ? Role::other : Role::reference, 30};
      }
      if (shape_[inner.id].holds_objects()) {
        add_object(inner, inside);
      } else if (inner.id != label && !shape_[inner.id].holds_arrays()) {
        add_value(inner, inside, false);
      }
    }
  }

  NodeId add_label(const Part& part, double closeness) {
    const Label label = label_of(shape_, part.id, dropped_);
    if (label.node == root_node) {
      return root_node;
    }
    Meaning meaning = part.meaning;
    const NodeId tagged = tagged_member(shape_, part.id);
    if (tagged != root_node && (meaning.role == Role::other || shape_[tagged].key == "title")) {
      meaning = meaning_of(Name(shape_[tagged].key));
      meaning = meaning.weight < 40 || meaning.role == Role::identifier ? Meaning{Role::other, 40} : meaning;
    } else if (meaning.role == Role::other && label.weight >= 80) {
      meaning = {Role::place, 40};
    }
    const bool is_own = part.meaning.role <= Role::title || meaning.role == Role::text;
    add(label.node, part.id, meaning, closeness * std::min(1.0, label.weight / 70), is_own);
    return label.node;
  }

  void add(NodeId id, NodeId named_by, Meaning named, double closeness, bool is_own) {
    const NodeId each = shape_[id].holds_arrays() ? shape_.find(id, Step::Kind::each) : root_node;
    const Node& values = shape_[each == root_node ? id : each];
    const Form form = form_of(values);
    const Meaning meaning = reconcile(named, form, values);
    candidates_.push_back({id, named_by, meaning.role, form, meaning.weight * closeness, is_own});
  }

  const Shape& shape_;
  const std::vector<bool>& dropped_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Candidate> find_candidates(const Shape& shape, const std::vector<bool>& dropped) {
  return Collector(shape, dropped).collect();
}

}  // namespace weir::results::records
