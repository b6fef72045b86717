#include "weir/results/records/candidates.hpp"

#include <algorithm>

#include "weir/base/text.hpp"
#include "weir/results/records/label.hpp"

namespace weir::results::records {
namespace {

/// Nothing that lies further from the record than this could be chosen.
constexpr double least_closeness = 0.4;
constexpr std::size_t long_array = 30;

/// What the records are, in lower case: by the list's name, or a `type` that they share.
std::string find_noun(const Shape& shape, std::string_view list_path) {
  std::string noun;
  for (const std::string_view key : split(list_path, '.')) {
    if (const Name name(key); !is_list_word(name)) {
      noun = name.last() == "list" ? name.stem() : name.whole();
    }
  }
  const NodeId attributes = shape.find(root_node, Step::Kind::member, "attributes");
  for (const std::string_view key : {"type", "object", "kind", "__typename"}) {
    for (const NodeId parent : {root_node, attributes}) {
      const NodeId id = shape.find(parent, Step::Kind::member, key);
      if (id != root_node && !shape[id].varies) {
        noun.append(" ").append(Name(shape[id].first_filled).whole());
      }
    }
  }
  return noun;
}

/// `vulnId` in a `vulnerability`.
bool is_id_of(std::string_view key, std::string_view object_key) {
  const Name name(key);
  return name.last() == "id" && name.stem().size() > 2 && Name(object_key).last().starts_with(name.stem());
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

  Identity operator|(Identity other) const {
    return {has_id || other.has_id, has_title || other.has_title, has_text || other.has_text};
  }
};

class Collector {
public:
  Collector(const Shape& shape, std::string_view list_path, const std::vector<bool>& dropped)
      : shape_(shape), dropped_(dropped), noun_(find_noun(shape, list_path)) {}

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
        const std::string_view key = shape_[child].key;
        parts.push_back({child, is_id_of(key, shape_[id].key) ? meaning_of("id") : meaning_of(key, noun_)});
      }
    }
    return parts;
  }

  Identity identity_of(NodeId id, std::span<const Part> parts) const {
    Identity identity;
    for (const auto& [child, meaning] : parts) {
      const Node& node = shape_[child];
      if (node.filled * 2 > shape_[id].filled && !node.holds_objects() && !node.holds_arrays()) {
        const bool is_content =
            meaning.role == Role::text && meaning.weight >= 60 && node.key != "description";
        identity = identity | Identity{meaning.role == Role::identifier,
                                       meaning.role == Role::title && meaning.weight >= 70, is_content};
      }
    }
    return identity;
  }

  bool has_only_id(NodeId id) const {
    const Identity identity = shape_[id].holds_objects() ? identity_of(id, parts_of(id)) : Identity();
    return identity.has_id && !identity.has_title;
  }

  Identity identity_with_holders(NodeId id) const {
    const std::vector<Part> parts = parts_of(id);
    Identity identity = identity_of(id, parts);
    for (const Part& part : parts) {
      if (shape_[part.id].holds_objects() && is_holder(Name(shape_[part.id].key))) {
        identity = identity | identity_with_holders(part.id);
      }
    }
    return identity;
  }

  /// Whether an object is what the record is about: the `commit` of a commit, the `track` of an entry in a
  /// playlist, the `content` of a search hit.
  bool could_be_subject(const Part& part, Identity own) const {
    const Node& node = shape_[part.id];
    const Role role = part.meaning.role;
    const bool is_named = own.has_title || own.has_text;
    const bool is_aside = role >= Role::kind && role <= Role::place;
    if (!node.holds_objects() || !node.varies || std::size_t{node.rows} * 2 < shape_.rows() ||
        role >= Role::link || (is_named ? own.has_id || is_aside : own.has_id && is_aside)) {
      return false;
    }
    const Identity inner = identity_with_holders(part.id);
    const bool is_much = node.bytes * 4 > shape_[root_node].bytes;
    if (is_named) {
      return is_much && inner.has_id && inner.has_title;
    }
    return inner.has_text ||
           ((is_much || !own.has_id) && (inner.has_title || (inner.has_id && node.children > 6)));
  }

  NodeId find_subject(std::span<const Part> parts, Identity own) const {
    NodeId subject = root_node;
    for (const Part& part : parts) {
      if ((subject == root_node || shape_[part.id].bytes > shape_[subject].bytes) &&
          could_be_subject(part, own)) {
        subject = part.id;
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
    const Identity own = identity_of(id, parts) | above;
    const NodeId subject = find_subject(parts, own);
    // An alert or a time series is known by its labels alone.
    const bool is_nameless = id == root_node && !own.has_id && !own.has_title && !own.has_text;
    for (Part part : parts) {
      const Node& node = shape_[part.id];
      if (above.has_id && part.meaning.role == Role::identifier && part.meaning.weight > 95) {
        part.meaning = {Role::reference, 60};
      } else if (above.has_title && part.meaning.role == Role::title) {
        part.meaning = {Role::other, 36};
      } else if (is_nameless && part.meaning.role == Role::other && part.id != subject &&
                 has_only_id(part.id)) {
        part.meaning = {Role::reference, 100};  // A match is known by the things that it joins.
      }
      if (node.holds_arrays()) {
        add_array(part, closeness);
      } else if (!node.holds_objects()) {
        add_value(part, closeness, true);
      } else if (part.id == subject || holds_own_fields(part) ||
                 (is_nameless && Name(node.key).is("labels annotations metric"))) {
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
        const Meaning meaning = meaning_of(shape_[pair].key);
        if (name.count() == 1 && meaning.weight >= 55 && meaning.role != Role::identifier &&
            !dropped_[shape_[pair].first_child]) {
          add(shape_[pair].first_child, pair, meaning, closeness * 0.9, true);
        }
      }
    }
    const NodeId each = shape_.find(part.id, Step::Kind::each);
    if (Name(shape_[part.id].key).has_word("statuses states") && each != root_node) {
      // The states of a record's parts count what went wrong: restarts, retries, failures.
      for (const Part& inner : parts_of(each)) {
        if (Name(shape_[inner.id].key).last() == "count") {
          add(inner.id, inner.id, {Role::measure, 70}, closeness, false);
        }
      }
    }
    add_label(part, closeness);
  }

  void add_object(const Part& part, double closeness) {
    if (part.meaning.role == Role::noise || part.meaning.role == Role::link) {
      return;
    }
    const Label label = add_label(part, closeness);
    const double inside = closeness * (label.node == root_node ? 0.78 : 0.66);
    if (inside < least_closeness || tagged_member(shape_, part.id) != root_node) {
      return;
    }
    std::vector<Part> parts = parts_of(part.id);
    add_qualifiers(part, label, parts, closeness);
    if (identity_of(part.id, parts).has_id) {
      return;
    }
    // With no id it may be a mere group, such as `stats` or `placement`, whose values describe the record.
    // If it has a name it is more likely a thing, and then only its date is of interest, as an author's is.
    for (const Part& inner : parts) {
      const bool is_wanted = label.weight < 85 || inner.meaning.role == Role::when;
      if (is_wanted && inner.id != label.node) {
        add_from_group(inner, part.meaning.role, inside);
      }
    }
  }

  /// Takes out the members of a thing that the record needs as much as its label: the severity of a rule, and
  /// the version of a package.
  void add_qualifiers(const Part& thing, const Label& label, std::vector<Part>& parts, double closeness) {
    std::erase_if(parts, [&](const Part& inner) {
      const Node& node = shape_[inner.id];
      const Name name(node.key);
      const bool is_version = name.is("version") && label.is_name() && thing.meaning.role == Role::place &&
                              contains(node.first_filled, ".");
      if (inner.id == label.node || node.children > 0 || (!is_version && !name.is("severity"))) {
        return false;
      }
      add(inner.id, inner.id, is_version ? thing.meaning : inner.meaning, closeness * 0.98, false);
      return true;
    });
  }

  void add_from_group(Part part, Role group, double closeness) {
    if (part.meaning.role == Role::title && part.meaning.weight < 100) {
      part.meaning = {Role::other, 30};
    } else if ((part.meaning.role == Role::state || part.meaning.role == Role::kind) &&
               group != Role::state) {
      part.meaning.weight /= 2;  // It is the group's, not the record's.
    }
    if (shape_[part.id].holds_objects()) {
      add_object(part, closeness * 0.8);
    } else if (!shape_[part.id].holds_arrays()) {
      add_value(part, closeness, false);
    }
  }

  /// What a nested thing is to the record: its own name says so, or else its type or its label must.
  Meaning meaning_of_thing(const Part& part, const Label& label) const {
    // No state has so many members: a `quoted_status` is a post.
    if (part.meaning.role == Role::state && part.meaning.weight < 60 && shape_[part.id].children > 12) {
      return {Role::noise, 0};
    }
    const Meaning named = part.meaning;
    const NodeId tagged = tagged_member(shape_, part.id);
    if (tagged != root_node && (named.role == Role::other || shape_[tagged].key == "title")) {
      const Meaning typed = meaning_of(shape_[tagged].key);
      return typed.weight < 40 || typed.role == Role::identifier ? Meaning{Role::other, 40} : typed;
    }
    if (label.is_name() || label.node == part.id) {
      return named.role == Role::other && label.is_name() ? Meaning{Role::place, named.weight + 14} : named;
    }
    if (named.role != Role::other && (named.role != Role::place || named.weight >= 50)) {
      return named;
    }
    const Meaning inner = meaning_of(shape_[label.node].key);
    const bool is_the_things =
        shape_[part.id].holds_arrays() || inner.role <= Role::title || inner.role == Role::state;
    return {inner.role <= Role::title ? Role::reference : inner.role,
            inner.weight * (is_the_things ? 32 : 60) / 100};
  }

  Label add_label(const Part& part, double closeness) {
    const Label label = label_of(shape_, part.id, dropped_);
    if (label.node != root_node) {
      const Meaning meaning = meaning_of_thing(part, label);
      const bool is_own = part.meaning.role <= Role::title || meaning.role == Role::text;
      add(label.node, part.id, meaning,
          closeness * std::min(1.0, label.weight / (meaning.role == Role::who ? 50 : 70)), is_own);
    }
    return label;
  }

  void add(NodeId id, NodeId named_by, Meaning named, double closeness, bool is_own) {
    const NodeId each = shape_[id].holds_arrays() ? shape_.find(id, Step::Kind::each) : root_node;
    const Node& values = shape_[each == root_node ? id : each];
    const Form form = form_of(values);
    const Meaning meaning = reconcile(named, form, values);
    // The start of a long array, such as a vector, or of several texts says little.
    const bool is_long = values.filled > (meaning.role == Role::text ? 2 : long_array) * values.rows;
    candidates_.push_back(
        {id, named_by, meaning.role, form, meaning.weight * closeness * (is_long ? 0.4 : 1), is_own});
  }

  const Shape& shape_;
  const std::vector<bool>& dropped_;
  std::string noun_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Candidate> find_candidates(const Shape& shape, std::string_view list_path,
                                       const std::vector<bool>& dropped) {
  return Collector(shape, list_path, dropped).collect();
}

}  // namespace weir::results::records
