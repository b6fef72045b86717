#include "weir/results/records/fields.hpp"

#include <algorithm>
#include <functional>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/results/records/roles.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/steps.hpp"
#include "weir/results/records/suggest.hpp"

namespace weir::results::records {
namespace {

/// Keys joined by dots, with no brackets or quotes.
std::string loose_spelling(std::span<const Step> steps) {
  std::string text;
  for (const Step& step : steps) {
    if (step.kind != Step::Kind::each) {
      text += text.empty() ? "" : ".";
      text += step.kind == Step::Kind::member ? step.key : spell({&step, 1});
    }
  }
  return text;
}

/// In lower case, and without what only separates words.
std::string fold(std::string_view name) {
  std::string text = to_lower(name);
  std::erase_if(text, [](char c) { return c == '_' || c == '-' || c == ' ' || c == '.'; });
  return text;
}

/// One way to write a field other than its spelling.
struct Alias {
  NodeId node;
  std::string loose;
  /// How much of `loose` is keys such as `fields.`, which say nothing.
  std::size_t filler = 0;
};

}  // namespace

struct Fields::State {
  explicit State(const List& list)
      : shape(list), keyed(list.keyed), list_path(list.path), passed_over(list.passed_over) {
    for (NodeId id = 0; id < shape.size() && unlisted_in.empty(); ++id) {
      if (shape[id].overflows) {
        unlisted_in = list.records;
      }
    }
  }

  std::vector<Field> special_fields() const {
    std::vector<Field> fields;
    if (keyed) {
      fields.push_back(own_key_field());
    }
    if (shape.has_bare_values()) {
      fields.push_back(shape.field(root_node));
    }
    return fields;
  }

  bool is_listed(NodeId id) const {
    const Node& node = shape[id];
    return node.kind != Step::Kind::each && node.kind != Step::Kind::match;
  }

  NodeId follow(NodeId from, const Step& step) const {
    if (step.kind == Step::Kind::member) {
      return shape.find(from, Step::Kind::member, step.key);
    }
    if (from != root_node) {
      return shape.find(from, Step::Kind::each);
    }
    const bool is_position = step.kind == Step::Kind::index && !shape.has_named_positions();
    return is_position ? shape.find(from, Step::Kind::index, std::to_string(step.first)) : root_node;
  }

  std::optional<Field> exact(std::vector<Step> steps) const {
    if (steps.empty()) {
      return std::nullopt;
    }
    std::string name = spell(steps);
    NodeId id = follow(root_node, steps.front());
    if (id == root_node && steps.front().kind == Step::Kind::member && shape.has_named_positions()) {
      id = shape.find(root_node, Step::Kind::index, steps.front().key);
      if (id != root_node) {
        steps.front() = shape.field(id).steps().front();
      }
    }
    for (std::size_t i = 1; i < steps.size() && id != root_node; ++i) {
      id = follow(id, steps[i]);
    }
    Field field(std::move(name), std::move(steps));
    std::vector<json::Value> values;
    const auto has_it = [&](json::Value record) { return field.gather(record, values) && !values.empty(); };
    return id != root_node || std::ranges::any_of(unlisted_in, has_it) ? std::optional(field) : std::nullopt;
  }

  std::vector<Alias> aliases() const {
    std::vector<Alias> all(1);
    for (NodeId id = 1; id < shape.size(); ++id) {
      const Node& node = shape[id];
      Alias alias = all[node.parent];
      alias.node = id;
      // `Tags.Name` is the value of the pair, so the step from the pair to its value has no word.
      if (node.kind != Step::Kind::each && shape[node.parent].kind != Step::Kind::match) {
        const bool after_filler = alias.filler == alias.loose.size();
        alias.loose += alias.loose.empty() ? "" : ".";
        alias.loose += node.key;
        if (after_filler && node.holds_objects() && is_holder(Name(node.key))) {
          alias.filler = alias.loose.size();
        }
      }
      all.push_back(std::move(alias));
    }
    std::erase_if(all, [&](const Alias& alias) { return alias.node == root_node || !is_listed(alias.node); });
    return all;
  }

  /// The fields that the strictest reading with any match allows.
  std::vector<Field> lenient(const std::string& loose) const {
    const std::string folded = fold(loose);
    const std::array<std::function<bool(const Alias&)>, 4> readings = {
        [&](const Alias& alias) { return alias.loose == loose; },
        [&](const Alias& alias) { return equals_ignoring_case(alias.loose, loose); },
        [&](const Alias& alias) { return !folded.empty() && fold(alias.loose) == folded; },
        [&](const Alias& alias) {
          return !folded.empty() && fold(alias.loose.substr(alias.filler)) == folded;
        }};
    const std::vector<Alias> all = aliases();
    std::vector<Field> found;
    for (auto reading = readings.begin(); reading != readings.end() && found.empty(); ++reading) {
      for (const Alias& alias : all) {
        if ((*reading)(alias)) {
          found.push_back(shape.field(alias.node));
        }
      }
    }
    for (Field& special : special_fields()) {
      if (found.empty() && fold(special.name()) == folded) {
        found.push_back(std::move(special));
      }
    }
    return found;
  }

  std::vector<Field> meant_by(std::string_view name) const {
    for (Field& special : special_fields()) {
      if (special.name() == name) {
        return {std::move(special)};
      }
    }
    const auto steps = parse_steps(name);
    if (auto field = steps ? exact(*steps) : std::nullopt) {
      return {std::move(*field)};
    }
    // A key may hold brackets of its own: `Price [USD]`, `x[0]`.
    std::vector<Field> found = lenient(std::string(name));
    if (found.empty() && steps && loose_spelling(*steps) != name) {
      found = lenient(loose_spelling(*steps));
    }
    return found;
  }

  /// By its whole path, or by its key.
  std::vector<Field> of_carriers(std::string_view name) const {
    std::vector<Field> found;
    for (const auto& [path, key, carriers] : passed_over) {
      const std::string_view start = name.starts_with(path) ? path : key;
      const std::string_view rest = name.substr(std::min(start.size(), name.size()));
      auto steps = parse_steps(rest);
      if (name.starts_with(start) && (rest.empty() || rest.find_first_of(".[") == 0) && steps) {
        steps->insert(steps->begin(), {.key = key});
        found.emplace_back(path + std::string(rest), *std::move(steps), carriers);
      }
    }
    return found;
  }

  Shape shape;
  bool keyed;
  std::string list_path;
  std::vector<PassedOver> passed_over;
  /// The records, if they have fields that the shape does not list.
  std::vector<json::Value> unlisted_in;
};

Fields::Fields(const List& list) : state_(std::make_unique<State>(list)) {}
Fields::Fields(Fields&&) noexcept = default;
Fields& Fields::operator=(Fields&&) noexcept = default;
Fields::~Fields() = default;

std::vector<Field> Fields::top() const {
  std::vector<Field> fields = state_->special_fields();
  for (const NodeId id : state_->shape.children(root_node)) {
    fields.push_back(state_->shape.field(id));
  }
  return fields;
}

std::vector<Field> Fields::all() const {
  std::vector<Field> fields = state_->special_fields();
  for (NodeId id = 1; id < state_->shape.size(); ++id) {
    if (state_->is_listed(id)) {
      fields.push_back(state_->shape.field(id));
    }
  }
  return fields;
}

Result<Field> Fields::resolve(std::string_view name) const {
  std::vector<Field> found = state_->meant_by(name);
  const std::string& path = state_->list_path;
  const std::string prefix = contains(path, "[]") ? path + "." : path + "[].";
  if (found.empty() && name.starts_with(prefix)) {
    found = state_->meant_by(name.substr(prefix.size()));
  }
  if (found.empty()) {
    found = state_->of_carriers(name);
  }
  if (found.size() == 1) {
    return std::move(found.front());
  }
  const bool is_ambiguous = !found.empty();
  std::vector<std::string> names;
  for (const Field& field : is_ambiguous ? found : all()) {
    names.push_back(field.name());
  }
  if (is_ambiguous) {
    return fail("{} could be any of: {}", cite(name), list_briefly(names));
  }
  return fail("no field {}; {}", cite(name), suggest(name, names, "fields"));
}

}  // namespace weir::results::records
