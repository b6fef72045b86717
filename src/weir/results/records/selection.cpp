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

constexpr std::size_t most_same = 8;
constexpr std::size_t longest_same = 64;

constexpr double least_score = 18;
/// The share of the records below which a column would be little but nulls.
constexpr double least_presence = 0.15;
/// The first of a role with this score is shown however costly the row.
constexpr double essential_score = 60;
/// Enough for a name, or a date as mail writes it.
constexpr double most_essential_cost = 20.5;
/// A long identifier is the server's choice, and does not crowd out the other columns.
constexpr double most_identifier_cost = 10;

/// What each further column of a role is worth, beside the one before it.
double repeat_factor(Role role) {
  switch (role) {
    case Role::measure:
    case Role::other:
    case Role::contact:
      return 0.93;
    case Role::place:
    case Role::reference:
    case Role::flag:
    case Role::schedule:
      return 0.87;
    case Role::state:
      return 0.8;
    case Role::identifier:
    case Role::who:
    case Role::kind:
      return 0.72;
    case Role::title:
      return 0.62;
    default:
      return 0.44;
  }
}

struct Option {
  Candidate candidate;
  std::size_t width = 0;
  /// In tokens, for each row; nothing for a field that goes in `same`.
  double cost = 0;
  bool is_same = false;
  /// It completes a column that is chosen.
  bool has_partner = false;
};

class Selector {
public:
  explicit Selector(const Shape& shape)
      : shape_(shape),
        rows_(static_cast<double>(shape.rows())),
        row_budget_(std::min(40 + 360 / rows_, 100.0)) {}

  Selection select(std::vector<Candidate> candidates) && {
    has_identifier_ = std::ranges::count(candidates, Role::identifier, &Candidate::role) > 0;
    // A narrow record's fields were all put there for a reader; most of a wide one's are settings.
    bar_ = std::clamp(16 + static_cast<double>(candidates.size()) / 2.2, 20.0, 36.0);
    for (Candidate& candidate : candidates) {
      candidate.score *= presence_factor(candidate) * variety_factor(candidate);
    }
    std::ranges::sort(candidates, {}, [](const Candidate& c) { return std::pair(-c.score, c.node); });
    for (const Candidate& candidate : candidates) {
      if (candidate.score >= least_score && options_.size() < most_considered) {
        options_.push_back(option_for(candidate));
      }
    }
    // Essential columns come first, so that the others see what room is really left.
    while (!options_.empty()) {
      const auto best = std::ranges::max_element(
          options_, {}, [&](const Option& option) { return std::pair(is_essential(option), worth(option)); });
      if (is_wanted(*best) && !is_repeated(*best)) {
        take(*best);
      }
      options_.erase(best);
    }
    return result();
  }

private:
  double presence(const Candidate& candidate) const { return shape_[candidate.node].rows / rows_; }

  /// That few records have an assignee or a label is itself worth seeing.
  double presence_factor(const Candidate& candidate) const {
    const double share = presence(candidate);
    const bool tells_when_absent =
        (candidate.role == Role::who || candidate.role == Role::tags) && candidate.score >= 50;
    if (share < least_presence && !tells_when_absent && candidate.role > Role::title) {
      return 0;
    }
    return std::min(1.0, tells_when_absent ? 0.6 + 2 * share : 0.35 + share);
  }

  /// A field that is nearly always 0 or false says little, unless it is the record's state.
  double variety_factor(const Candidate& candidate) const {
    const Node& node = shape_[candidate.node];
    if (node.rows < 2 || !looks_uniform(node) || candidate.score >= essential_score) {
      return 1;
    }
    const std::string_view value = node.samples().front().raw();
    return value == "false" || value.find_first_not_of("0.\"") == std::string_view::npos ? 0.6 : 0.9;
  }

  Option option_for(const Candidate& candidate) const {
    const Node& node = shape_[candidate.node];
    const bool is_constant = shape_.is_constant(candidate.node);
    if (is_constant && node.first_filled.size() <= longest_same) {
      return {.candidate = candidate, .is_same = true};
    }
    Option option{candidate, width_of(candidate)};
    const std::size_t bytes = node.bytes / node.rows;
    const double tokens =
        tokens_of(candidate.form, std::min(bytes, option.width)) + (bytes > option.width ? 4 : 0);
    option.cost = 1 + presence(candidate) * tokens;
    option.candidate.score /= is_constant && candidate.role > Role::title ? 2 : 1;
    return option;
  }

  std::size_t width_of(const Candidate& candidate) const {
    const Node& node = shape_[candidate.node];
    const bool is_many = node.holds_arrays() || node.filled > node.rows || candidate.form == Form::container;
    if (candidate.role == Role::text) {
      return static_cast<std::size_t>(row_budget_ * (candidate.score >= essential_score ? 1.8 : 1.1));
    }
    if (is_many) {
      return candidate.role == Role::title ? 100 : 60;
    }
    if (candidate.role == Role::identifier || candidate.role == Role::reference ||
        candidate.role == Role::link) {
      return unclipped;
    }
    // A name or a path is of no use in part.
    const bool is_address =
        candidate.role == Role::place || (candidate.role == Role::title && !has_identifier_);
    return candidate.form == Form::prose && !is_address ? 90 : 250;
  }

  int repeats(const Option& option) const {
    return repeats_[static_cast<std::size_t>(option.candidate.role)];
  }

  double worth(const Option& option) const {
    double score = option.candidate.score;
    for (int i = 0; i < repeats(option) && !option.has_partner; ++i) {
      score *= repeat_factor(option.candidate.role);
    }
    return score;
  }

  bool is_essential(const Option& option) const {
    const Candidate& candidate = option.candidate;
    if (candidate.role == Role::identifier) {
      return candidate.is_taken || worth(option) >= essential_score;
    }
    if (option.has_partner) {
      return true;
    }
    const bool says_who_or_when =
        candidate.role == Role::who || candidate.role == Role::when || candidate.role == Role::schedule;
    const bool says_what =
        candidate.role == Role::title || candidate.role == Role::state || candidate.role == Role::text;
    return (says_what || (says_who_or_when && option.cost <= most_essential_cost)) && repeats(option) == 0 &&
           candidate.score >= essential_score;
  }

  bool is_wanted(const Option& option) const {
    const double score = worth(option);
    if (option.is_same) {
      return score >= bar_ + 4 && chosen_.size() - columns_ < most_same;
    }
    if (columns_ == most_columns || is_essential(option)) {
      return columns_ < most_columns;
    }
    // The better a field, the further it may overdraw the row's budget.
    const bool needs_more = columns_ < least_columns;
    const double room = row_budget_ * (0.8 + score / 200 + (needs_more ? 0.1 : 0)) - spent_;
    return option.cost <= std::max(room, score / 11) &&
           score >= bar_ - (needs_more ? 6 : 0) + 32 * option.cost / row_budget_;
  }

  bool is_repeated(const Option& option) const {
    const Node& node = shape_[option.candidate.node];
    // A call needs an identifier as it is, even if a name spells it out.
    return std::ranges::any_of(chosen_, [&](const Option& other) {
      const Node& shown = shape_[other.candidate.node];
      if (option.candidate.role == Role::title && other.candidate.role == Role::title &&
          option.candidate.form == Form::prose && !other.is_same && looks_repeated(shown, node)) {
        return true;  // A `summary` that only adds a number to the `title`.
      }
      if (option.candidate.role == Role::identifier && !is_essential(option) && looks_repeated(shown, node)) {
        return true;  // An `arn` that only wraps the name.
      }
      if (option.candidate.role == Role::when && looks_simultaneous(node, shown)) {
        return true;
      }
      // A constant that a column mentions, such as a state, is still worth its one place in `same`.
      return (other.is_same || !option.is_same) && looks_repeated(node, shown) &&
             (option.candidate.role > Role::title || looks_repeated(shown, node));
    });
  }

  void take(const Option& option) {
    const bool is_identifier = option.candidate.role == Role::identifier;
    spent_ += is_identifier ? std::min(option.cost, most_identifier_cost) : option.cost;
    columns_ += option.is_same ? 0 : 1;
    // A state that all records share leaves open how they differ.
    repeats_[static_cast<std::size_t>(option.candidate.role)] +=
        option.is_same && option.candidate.role == Role::state ? 0 : 1;
    chosen_.push_back(option);
    const Name name(shape_[option.candidate.named_by].key);
    for (Option& other : options_) {
      other.has_partner =
          other.has_partner || (other.candidate.role == option.candidate.role &&
                                are_partners(name, Name(shape_[other.candidate.named_by].key)));
    }
  }

  Selection result() {
    std::ranges::sort(chosen_, {}, [](const Option& option) {
      const Candidate& c = option.candidate;
      const bool goes_by_source =
          c.role == Role::contact || (c.role >= Role::measure && c.role <= Role::other);
      return std::tuple(c.role, goes_by_source ? 0 : -c.score, c.named_by);
    });
    Selection selection;
    for (const Option& option : chosen_) {
      if (option.is_same) {
        selection.same.push_back(option.candidate.node);
      } else {
        selection.columns.push_back({option.candidate.node, option.width});
      }
    }
    return selection;
  }

  const Shape& shape_;
  double rows_;
  /// In tokens. A short list can afford wider rows.
  double row_budget_;
  /// The score that a field which costs nothing must have.
  double bar_ = 0;
  bool has_identifier_ = false;
  double spent_ = 0;
  std::size_t columns_ = 0;
  std::array<int, role_count> repeats_{};
  std::vector<Option> options_;
  std::vector<Option> chosen_;
};

}  // namespace

Selection select(std::vector<Candidate> candidates, const Shape& shape) {
  return Selector(shape).select(std::move(candidates));
}

}  // namespace weir::results::records
