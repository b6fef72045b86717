#include "weir/results/records/list.hpp"

#include <algorithm>

#include "weir/results/records/arrangement.hpp"
#include "weir/results/records/field.hpp"
#include "weir/results/records/roles.hpp"
#include "weir/results/records/shape.hpp"
#include "weir/results/records/side.hpp"

namespace weir::results::records {
namespace {

constexpr std::size_t max_wrapper_depth = 8;
/// The share of a document's bytes that makes it "mostly one list".
constexpr double main_share = 0.6;

// For a list called `items` or the like, one of plain values, and one that only stands beside a list, as
// `errors` do.
constexpr double generic_name_weight = 4;
constexpr double plain_values_weight = 0.25;
constexpr double beside_weight = 0.01;

bool has_generic_name(json::Value member) {
  return is_list_word(Name(member.escaped_key()));
}

bool is_same(json::Value a, json::Value b) {
  return a.raw().data() == b.raw().data();
}

/// The values from the root down to a possible list.
struct Route {
  std::vector<json::Value> values;
  double score = 0;
};

class Search {
public:
  Route best(json::Value root) && {
    visit(root);
    return std::move(best_);
  }

private:
  void visit(json::Value value) {
    route_.push_back(value);
    if (value.is_array() || keying_of(value) != Keying::none) {
      offer(value);
    } else if (route_.size() <= max_wrapper_depth) {
      for (const json::Value member : value) {
        if (member.is_array() || member.is_object()) {
          visit(member);
        }
      }
    }
    route_.pop_back();
  }

  /// Size decides, weighted by what the names on the way say.
  void offer(json::Value list) {
    auto score = static_cast<double>(list.raw().size());
    if (score * generic_name_weight <= best_.score) {
      return;
    }
    score *= list.is_array() && has_generic_name(list) ? generic_name_weight : 1;
    score *= list.is_array() && !list.empty() && (*list.begin()).empty() ? plain_values_weight : 1;
    for (const json::Value member : std::span(route_).subspan(1)) {
      score *= side_of(member) == Side::content ? 1 : beside_weight;
    }
    if (score > best_.score) {
      best_ = {route_, score};
    }
  }

  std::vector<json::Value> route_;
  Route best_;
};

/// Sets the list's path, and the members that the route passes.
void trace(std::span<const json::Value> route, List& list) {
  if (route.size() < 2) {
    return;
  }
  if (route[0].is_array()) {
    list.path += "[0]";
    trace(route.subspan(1), list);
    return;
  }
  const std::string parent = list.path;
  for (const json::Value member : route[0]) {
    if (is_same(member, route[1])) {
      list.path = member_path(parent, member.key());
      trace(route.subspan(1), list);
    } else {
      list.others.push_back({member_path(parent, member.key()), member});
    }
  }
}

bool has_identity(const List& list) {
  return std::ranges::any_of(list.first_others(), [](const Member& other) {
    const Role role = meaning_of(other.value.escaped_key()).role;
    return (role == Role::identifier || role == Role::title || role == Role::text) &&
           side_of(other.value) == Side::content && is_filled(other.value);
  });
}

/// Whether the members beside the list make the value a thing of its own.
bool has_own_content(const List& list, std::span<const json::Value> route) {
  const json::Value holder = route.back();
  if (list.others.size() > List::most_read_others ||
      (route.size() > 1 && route[route.size() - 2]["id"] && list.column_names.empty())) {
    return true;
  }
  std::size_t content = 0;
  std::size_t content_bytes = 0;
  bool is_paged = false;
  for (const Member& other : list.others) {
    const Side side = side_of(other.value);
    is_paged = is_paged || side == Side::paging;
    if (side == Side::content && is_filled(other.value)) {
      content_bytes += other.value.raw().size();
      ++content;
    }
  }
  if (content_bytes > 300 && content_bytes > holder.raw().size() / 20) {
    return true;
  }
  // An answer with paging and a list called `items` is a wrapper, even if it says whose items they are.
  const bool is_plainly_answer = (is_paged && has_generic_name(holder)) || !list.column_names.empty();
  return is_plainly_answer ? content > 8 : has_identity(list) || content > 3;
}

List list_at(std::span<const json::Value> route) {
  const json::Value holder = route.back();
  List list;
  trace(route, list);
  list.records.assign(holder.begin(), holder.end());
  list.keyed = holder.is_object();
  if (!list.keyed) {
    name_columns(list);
    unwrap_records(list);
  }
  if (has_own_content(list, route) || keying_of(holder) == Keying::by_name) {
    const auto share = static_cast<double>(holder.raw().size()) / static_cast<double>(route[0].raw().size());
    list.place = share >= main_share ? List::Place::main : List::Place::minor;
  } else {
    list.place = route.size() == 1 ? List::Place::bare : List::Place::wrapper;
  }
  return list;
}

}  // namespace

std::optional<List> find_list(json::Value root) {
  std::vector<json::Value> route = Search().best(root).values;
  if (route.empty()) {
    return std::nullopt;
  }
  List list = list_at(route);
  // An answer that comes as the only element of an array: `"tables":[{"columns":[…],"rows":[…]}]`.
  while (route.back().is_array() && route.back().size() == 1 && route.size() < 2 * max_wrapper_depth) {
    const std::vector<json::Value> inner = Search().best(*route.back().begin()).values;
    if (inner.size() < 2) {
      break;
    }
    route.insert(route.end(), inner.begin(), inner.end());
    List nested = list_at(route);
    const bool is_answer =
        has_generic_name(route.back()) && nested.records.size() > 1 && nested.records[0].is_object();
    // A report may stand beside its list, but a record with a name is itself what was asked for.
    const bool is_report = is_answer && nested.place == List::Place::main && !has_identity(nested);
    if (is_report || ((is_answer || !nested.column_names.empty()) && !nested.in_document())) {
      list = std::move(nested);
    }
  }
  return list;
}

}  // namespace weir::results::records
