#include "weir/results/records/selection.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "weir/results/records/clip.hpp"

namespace weir::results::records {
namespace {

constexpr std::size_t least_columns = 6;
constexpr std::size_t most_columns = 12;
constexpr std::size_t most_considered = 64;

constexpr std::size_t most_same = 6;
constexpr std::size_t longest_same = 64;
constexpr double least_same_score = 36;

/// What a reader wants even in a costly row, what is worth room that is left, and what beats an empty table.
constexpr double essential_score = 56;
constexpr double useful_score = 30;
constexpr double least_score = 18;

/// What each further column of a role is worth, beside the one before it.
double repeat_factor(Role role) {
  switch (role) {
    case Role::measure:
    case Role::other:
      return 0.94;
    case Role::place:
    case Role::reference:
    case Role::flag:
      return 0.85;
    case Role::state:
      return 0.78;
    case Role::identifier:
    case Role::who:
    case Role::kind:
      return 0.7;
    case Role::title:
      return 0.62;
    default:
      return 0.5;
  }
}

/// Any record is expected to show one of each of these.
bool is_core(Role role) {
  return role == Role::identifier || role == Role::title || role == Role::state || role == Role::who ||
         role == Role::when;
}

struct Option {
  Candidate candidate;
  std::size_t width = 0;
  /// In tokens, for each row.
  double cost = 0;
};

class Selector {
public:
  Selector(const Shape& shape)
      : shape_(shape),
        rows_(static_cast<double>(shape.rows())),
        row_budget_(std::clamp(900 / rows_, 52.0, 100.0)) {}

  Selection select(std::vector<Candidate> candidates) && {
    for (Candidate& candidate : candidates) {
      candidate.score *= presence_factor(candidate);
    }
    std::ranges::sort(candidates, {}, [](const Candidate& c) { return std::pair(-c.score, c.node); });
    for (const Candidate& candidate : candidates) {
      if (candidate.score >= least_score && options_.size() < most_considered) {
        consider(candidate);
      }
    }
    while (!options_.empty() && chosen_.size() < most_columns) {
      const auto best =
          std::ranges::max_element(options_, {}, [&](const Option& option) { return worth(option); });
      if (is_wanted(*best)) {
        spent_ += best->cost;
        repeats_[static_cast<std::size_t>(best->candidate.role)] += 1;
        chosen_.push_back(*best);
      }
      options_.erase(best);
    }
    std::ranges::sort(chosen_, {},
                      [](const Option& o) { return std::pair(o.candidate.role, o.candidate.named_by); });
    for (const Option& option : chosen_) {
      selection_.columns.push_back({option.candidate.node, option.width});
    }
    return std::move(selection_);
  }

private:
  double presence(const Candidate& candidate) const { return shape_[candidate.node].rows / rows_; }

  /// That few records have an assignee or a label is itself worth seeing.
  double presence_factor(const Candidate& candidate) const {
    const double share = presence(candidate);
    const bool tells_when_absent = candidate.role == Role::who || candidate.role == Role::tags;
    const Node& node = shape_[candidate.node];
    const bool is_never_true = candidate.form == Form::boolean && node.trues == 0;
    const bool is_nothing = !node.varies && (is_never_true || node.first_filled == "0");
    return (is_nothing ? 0.5 : 1) * std::min(1.0, tells_when_absent ? 0.6 + 2 * share : 0.3 + share);
  }

  void consider(const Candidate& candidate) {
    const Node& node = shape_[candidate.node];
    if (!is_constant(candidate.node)) {
      const std::size_t width = width_of(candidate);
      const std::size_t bytes = node.bytes / node.rows;
      const double tokens = tokens_of(candidate.form, std::min(bytes, width)) + (bytes > width ? 4 : 0);
      options_.push_back({candidate, width, 1 + presence(candidate) * tokens});
      return;
    }
    const bool is_short = node.first_filled.size() <= longest_same;
    const auto repeats_it = [&](NodeId id) { return look_equal(shape_[id], node); };
    if (!is_short && candidate.role <= Role::title) {
      options_.push_back(
          {candidate, width_of(candidate), tokens_of(candidate.form, node.first_filled.size())});
    } else if (is_short && candidate.score >= least_same_score && selection_.same.size() < most_same &&
               std::ranges::none_of(selection_.same, repeats_it)) {
      selection_.same.push_back(candidate.node);
    }
  }

  bool is_constant(NodeId id) const {
    const Node& node = shape_[id];
    if (shape_.rows() < 2 || node.varies || node.rows < shape_.rows()) {
      return false;
    }
    // A record may still hold it twice, as in `[{"a":1},{"a":1}]`, or under a repeated key.
    return node.seen == node.rows;
  }

  std::size_t width_of(const Candidate& candidate) const {
    const Node& node = shape_[candidate.node];
    const bool is_many = node.holds_arrays() || node.seen > shape_.rows() || node.filled > node.rows;
    if (is_many || candidate.form == Form::container) {
      return candidate.role == Role::title ? 100 : 60;
    }
    if (candidate.role == Role::identifier || candidate.role == Role::reference ||
        candidate.role == Role::link) {
      return unclipped;
    }
    if (candidate.role == Role::text) {
      const double room = row_budget_ * (candidate.score >= essential_score ? 2 : 1.1);
      return static_cast<std::size_t>(room);
    }
    // A name or a path is of no use in part.
    return candidate.form == Form::prose ? 90 : 250;
  }

  double worth(const Option& option) const {
    double score = option.candidate.score;
    const bool is_needed = option.candidate.is_taken && option.candidate.role == Role::identifier;
    for (int i = is_needed ? 1 : 0; i < repeats(option); ++i) {
      score *= repeat_factor(option.candidate.role);
    }
    return score;
  }

  int repeats(const Option& option) const {
    return repeats_[static_cast<std::size_t>(option.candidate.role)];
  }

  bool is_wanted(const Option& option) const {
    if (std::ranges::any_of(chosen_, [&](const Option& other) {
          return look_equal(shape_[other.candidate.node], shape_[option.candidate.node]);
        })) {
      return false;
    }
    const double score = worth(option);
    const bool is_first_core = is_core(option.candidate.role) && repeats(option) == 0;
    if (score >= essential_score || (is_first_core && score >= useful_score + option.cost / 2)) {
      return true;
    }
    const bool needs_more = chosen_.size() < least_columns;
    const double room = row_budget_ * (needs_more ? 1.25 : 1) + (score - useful_score) / 2 - spent_;
    return option.cost <= room && score >= (needs_more ? least_score : useful_score - 4) + option.cost / 2;
  }

  const Shape& shape_;
  double rows_;
  /// In tokens. A short list can afford wider rows.
  double row_budget_;
  double spent_ = 0;
  std::array<int, role_count> repeats_{};
  std::vector<Option> options_;
  std::vector<Option> chosen_;
  Selection selection_;
};

}  // namespace

Selection select(std::vector<Candidate> candidates, const Shape& shape) {
  return Selector(shape).select(std::move(candidates));
}

}  // namespace weir::results::records
