#include "weir/results/records/path.hpp"

#include <algorithm>
#include <unordered_set>

#include "weir/base/text.hpp"
#include "weir/json/escape.hpp"
#include "weir/results/records/list.hpp"
#include "weir/results/records/steps.hpp"
#include "weir/results/records/suggest.hpp"

namespace weir::results::records {
namespace {

bool matches(const json::Value& element, const Step& step) {
  return !choose({&element, 1}, step).empty();
}

/// Follows a path over all the values that it has reached so far.
class Walk {
public:
  explicit Walk(json::Value root) : root_(root), values_{root} {}

  Result<> follow(std::span<const Step> steps) {
    while (!steps.empty() && !values_.empty()) {
      const std::size_t taken = advance(steps);
      if (taken == 0) {
        return fail("{}", explain(steps.front()));
      }
      steps = steps.subspan(taken);
    }
    return {};
  }

  json::Document result(const json::Document& source) const {
    if (!gathered_) {
      return source.part(values_.front());
    }
    std::string text = "[";
    for (const json::Value value : values_) {
      text += text.size() == 1 ? "" : ",";
      json::append_compact(text, value.raw());
    }
    return json::Document::of(std::move(text += ']'));
  }

private:
  bool any(bool (json::Value::*test)() const) const { return std::ranges::any_of(values_, test); }

  bool attempt(const Step& step) {
    std::vector<json::Value> reached;
    for (const json::Value value : values_) {
      if (step.kind != Step::Kind::match || !value.is_array()) {
        take_all(value, step, reached);
        continue;
      }
      // A field is the first element that matches, but a path must not hide the others.
      std::ranges::copy_if(value, std::back_inserter(reached),
                           [&](const json::Value& element) { return matches(element, step); });
    }
    if (reached.empty() && !(spreads(step) && any(&json::Value::is_array))) {
      return false;
    }
    move_to(std::move(reached), step);
    return true;
  }

  void move_to(std::vector<json::Value> reached, const Step& step) {
    values_ = std::move(reached);
    gathered_ = gathered_ || spreads(step) || values_.size() > 1;
    append_step(path_, step);
  }

  /// How many of `steps` it took.
  std::size_t advance(std::span<const Step> steps) {
    const Step& step = steps.front();
    if (attempt(step)) {
      return 1;
    }
    if (step.kind != Step::Kind::member) {
      return step_into_records(step) ? 1 : 0;
    }
    if (const std::size_t taken = attempt_dotted_key(steps)) {
      return taken;
    }
    if (!any(&json::Value::is_array)) {
      return attempt_other_case(step.key) ? 1 : 0;
    }
    if (const auto index = read_integer(step.key)) {
      return attempt({.kind = Step::Kind::index, .first = *index}) ? 1 : 0;
    }
    if (attempt_column(step.key)) {
      return 1;
    }
    attempt({.kind = Step::Kind::each});
    return values_.empty() ? steps.size() : advance(steps);
  }

  std::size_t attempt_dotted_key(std::span<const Step> steps) {
    Step joined = steps.front();
    for (std::size_t i = 1; i < steps.size() && steps[i].kind == Step::Kind::member; ++i) {
      joined.key += '.' + steps[i].key;
      if (attempt(joined)) {
        return i + 1;
      }
    }
    return 0;
  }

  /// The rows of a columns-plus-rows answer are arrays, but its table shows them by name.
  bool attempt_column(std::string_view name) {
    const std::optional<List> list = find_list(root_);
    if (!list) {
      return false;
    }
    const auto column = std::ranges::find(list->column_names, name);
    const auto is_first_value = [&](json::Value row) {
      return row.raw().data() == values_.front().raw().data();
    };
    return column != list->column_names.end() && std::ranges::any_of(list->records, is_first_value) &&
           attempt({.kind = Step::Kind::index, .first = column - list->column_names.begin()});
  }

  bool attempt_other_case(std::string_view key) {
    std::vector<std::string> alike = keys();
    std::erase_if(alike, [&](const std::string& other) { return !equals_ignoring_case(other, key); });
    return alike.size() == 1 && attempt({.key = alike.front()});
  }

  /// Brackets after an object: at the root they count the rows of its table, and elsewhere its members.
  bool step_into_records(const Step& step) {
    if (any(&json::Value::is_array) || !any(&json::Value::is_object)) {
      return false;
    }
    std::vector<json::Value> records;
    if (auto list = path_.empty() ? find_list(values_.front()) : std::nullopt) {
      records = std::move(list->records);
    } else if (step.kind == Step::Kind::each) {
      for (const json::Value value : values_) {
        records.insert(records.end(), value.begin(), value.end());
      }
    }
    if (step.kind == Step::Kind::match) {
      std::erase_if(records, [&](const json::Value& record) { return !matches(record, step); });
    }
    const std::span<const json::Value> chosen =
        step.kind == Step::Kind::match ? records : choose(records, step);
    if (chosen.empty()) {
      return false;
    }
    move_to({chosen.begin(), chosen.end()}, step);
    return true;
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> found;
    std::unordered_set<std::string_view> seen;
    for (const json::Value value : values_) {
      for (const json::Value member : value.is_object() ? value : json::Value()) {
        if (seen.insert(member.escaped_key()).second) {
          found.push_back(member.key());
        }
      }
    }
    return found;
  }

  std::string explain(const Step& step) const {
    const std::string place = path_.empty() ? "the result" : cite(path_);
    const std::string wanted = cite(spell({&step, 1}));
    if (step.kind == Step::Kind::match) {
      return fmt::format("{} has no element {}; to filter, use sql", place, wanted);
    }
    if (any(&json::Value::is_array)) {
      std::size_t longest = 0;
      for (const json::Value value : values_) {
        longest = std::max(longest, value.is_array() ? value.size() : 0);
      }
      return fmt::format("{} has no element {}; it has {}, counted from 0", place, wanted, longest);
    }
    if (!any(&json::Value::is_object)) {
      return fmt::format("{} is {}, so it has no {}", place,
                         values_.front().is_null() ? "null" : "a single value", wanted);
    }
    std::vector<std::string> names = keys();
    for (std::string& name : names) {
      name = member_path({}, name);
    }
    return fmt::format("{} has no {}; {}", place, wanted, suggest(step.key, names, "keys"));
  }

  json::Value root_;
  std::vector<json::Value> values_;
  bool gathered_ = false;
  std::string path_;
};

}  // namespace

Result<json::Document> read_path(const json::Document& document, std::string_view path) {
  const auto steps = parse_steps(path);
  if (!steps) {
    // What is no path may still be a key: `Price [USD]`.
    if (const json::Value member = document[path]) {
      return document.part(member);
    }
    return fail("cannot read the path {}: {}", cite(path), steps.error().message);
  }
  Walk walk(document.root());
  return walk.follow(*steps).map([&] { return walk.result(document); });
}

}  // namespace weir::results::records
