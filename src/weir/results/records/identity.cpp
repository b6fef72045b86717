#include "weir/results/records/identity.hpp"

#include <algorithm>
#include <limits>

#include "weir/base/text.hpp"

namespace weir::results::records {
namespace {

class Settler {
public:
  Settler(std::vector<Candidate>& candidates, const Shape& shape) : candidates_(candidates), shape_(shape) {}

  /// A `code` or `sha` that records share is about something else.
  void demote_shared_identifiers() {
    for (Candidate& candidate : candidates_) {
      if (candidate.role == Role::identifier && name_of(candidate).whole() != "id" &&
          !is_distinctive(candidate)) {
        candidate.role = Role::reference;
        candidate.score /= 2;
      }
    }
  }

  /// With no plain `id` or `name`, the first qualified one that tells records apart is theirs.
  void promote_qualified_names() {
    if (!has(Role::title, 50) && !has(Role::contact, 50)) {
      promote_first(Role::title, has(Role::text, 60) ? 50 : 80, [&](const Candidate& c) {
        return name_of(c).whole().ends_with("name") && c.role == Role::place && c.score < 45 &&
               !looks_uniform(shape_[c.node]);
      });
    }
    if (!has(Role::identifier, 60)) {
      // Beside a name that calls could take, only an id near the record's start is likely to be its own.
      const std::uint32_t last_position = has_handle() ? 2 : std::numeric_limits<std::uint32_t>::max();
      promote_first(Role::identifier, 90, [&](const Candidate& c) {
        return (c.role == Role::reference || name_of(c).last() == "id") && c.score > 30 &&
               is_distinctive(c) && shape_[c.node].position <= last_position;
      });
    }
    // People know an order or a build by its number.
    promote_first(Role::identifier, 75, [&](const Candidate& c) {
      return c.role == Role::reference && c.score >= 40 && name_of(c).last() == "number" && is_distinctive(c);
    });
  }

  /// With no plain `type`, `status` or date, the best qualified or nested one stands in: `issue_type`,
  /// `log.level`.
  void promote_stand_ins() {
    for (const auto& [role, score] : {std::pair(Role::kind, 58), {Role::state, 58}, {Role::when, 62}}) {
      // How severe a thing is does not say where it stands.
      const auto plays = [&, wanted = role](const Candidate& c) {
        return c.role == wanted && is_common(c) && name_of(c).last() != "severity";
      };
      const bool has_plain = std::ranges::any_of(
          candidates_, [&, least = score](const Candidate& c) { return plays(c) && c.score >= least; });
      Candidate* best = nullptr;
      for (Candidate& c : candidates_) {
        if (plays(c) && c.score > (best != nullptr ? best->score : 24) && shape_[c.node].varies &&
            c.form != Form::boolean && name_of(c).last() != "class") {
          best = &c;
        }
      }
      if (best != nullptr && !has_plain && (role != Role::when || !has(Role::schedule, 56))) {
        best->score = score;
      }
    }
  }

  /// A link is worth its tokens when it is how the record is reached, or what the record is about.
  void weigh_links() {
    const bool has_id = has(Role::identifier, 60);
    for (Candidate& link : candidates_) {
      if (link.role != Role::link || link.score < 25 || !is_distinctive(link)) {
        continue;
      }
      if (!has_id && !has_handle()) {
        link.role = Role::identifier;
        link.score = 80;
        return;
      }
      link.score = is_derived(link) ? 0 : 55;
    }
  }

  void weigh_texts() {
    if (!has(Role::title, 50)) {
      const bool has_text = has(Role::text, 50);
      promote_first(Role::title, 70, [&](const Candidate& c) {
        return c.role == Role::other && (c.form == Form::prose || (c.form == Form::word && !has_text)) &&
               is_distinctive(c);
      });
    }
    if (!has(Role::text, 60)) {
      promote_first(Role::text, 70, [&](const Candidate& c) {
        return c.role == Role::text && shape_[c.node].bytes * 3 > shape_[root_node].bytes;
      });
    }
    // The names of people who come up again and again are those of authors.
    const bool are_posts = std::ranges::any_of(candidates_,
                                               [&](const Candidate& c) {
                                                 return c.role == Role::title &&
                                                        name_of(c).is("username login") &&
                                                        !looks_unique(shape_[c.node]);
                                               }) &&
                           std::ranges::none_of(candidates_, [&](const Candidate& c) {
                             return c.role == Role::title && !name_of(c).has_word("name username login");
                           });
    // Beside a title the text is a detail; without one it is the record.
    const bool has_title = std::ranges::any_of(candidates_, [&](const Candidate& c) {
      return c.role == Role::title && c.score >= 80 && is_common(c) && shape_[c.node].varies && !are_posts;
    });
    // But a snippet is written for lists, as is all that describes a link; and no name stands for a message.
    const bool are_links = std::ranges::any_of(
        candidates_, [](const Candidate& c) { return c.role == Role::identifier && c.form == Form::url; });
    for (Candidate& candidate : candidates_) {
      if (candidate.role == Role::text && has_title && !are_links) {
        const Name name = name_of(candidate);
        candidate.score *=
            name.has_word("snippet excerpt preview") || (name.is("message") && has_handle()) ? 1 : 0.45;
      }
    }
  }

  /// Where records share their state, a `merged_at` that only some have is what tells them apart.
  void promote_dated_states() {
    if (std::ranges::any_of(candidates_, [&](const Candidate& c) {
          return c.role == Role::state && c.score >= 50 && shape_[c.node].varies;
        })) {
      return;
    }
    const auto found = std::ranges::find_if(candidates_, [&](const Candidate& c) {
      return c.is_own && c.role == Role::schedule && shape_[c.node].rows < shape_.rows() &&
             meaning_of(name_of(c).stem()).role == Role::state;
    });
    if (found != candidates_.end()) {
      found->role = Role::state;
      found->score = 75;
    }
  }

  /// When a meeting starts matters more than when it was put in the calendar.
  void weigh_dates() {
    const double factor = has(Role::schedule, 56) ? 0.6 : 1;
    for (Candidate& candidate : candidates_) {
      candidate.score *= candidate.role == Role::when && candidate.score <= 80 ? factor : 1;
    }
  }

  /// A long random `uid` or `sha` adds nothing to a name that could stand in an address.
  void prefer_handles() {
    const bool is_named = has_handle();
    for (Candidate& candidate : candidates_) {
      if (is_named && candidate.role == Role::identifier && name_of(candidate).last() != "id" &&
          shape_[candidate.node].mean_bytes() > 30) {
        candidate.score = 25;
      }
    }
  }

  void favour_parameters(std::span<const std::string> parameter_names) {
    std::vector<std::pair<Candidate*, Name>> ids;
    for (Candidate& candidate : candidates_) {
      if (candidate.is_own && (candidate.role == Role::identifier || candidate.role == Role::reference)) {
        ids.emplace_back(&candidate, name_of(candidate));
      }
    }
    for (const std::string& parameter : parameter_names) {
      const Name taken(parameter);
      for (auto& [candidate, name] : ids) {
        const bool is_own_id = candidate->role == Role::identifier;
        if (taken.whole() == name.whole() || (is_own_id && taken.last() == name.whole())) {
          candidate->is_taken = true;
          candidate->score = std::max(candidate->score, is_own_id ? 90.0 : 55.0);
        }
      }
    }
  }

private:
  Name name_of(const Candidate& candidate) const { return Name(shape_[candidate.named_by].key); }
  bool is_common(const Candidate& candidate) const {
    return std::size_t{shape_[candidate.node].rows} * 2 > shape_.rows();
  }
  bool is_distinctive(const Candidate& c) const { return is_common(c) && looks_unique(shape_[c.node]); }

  bool has(Role role, double score) const {
    return std::ranges::any_of(
        candidates_, [&](const Candidate& c) { return c.role == role && c.score >= score && is_common(c); });
  }

  /// A name without spaces, which calls can take in place of an id.
  bool has_handle() const {
    return std::ranges::any_of(candidates_, [&](const Candidate& c) {
      return c.role == Role::title && c.score >= 80 && (c.form == Form::word || c.form == Form::opaque) &&
             is_distinctive(c) && name_of(c).whole().ends_with("name");
    });
  }

  /// Whether a link leads to an API, or only repeats an identifier or a name.
  bool is_derived(const Candidate& link) const {
    const std::string_view url = shape_[link.node].first_filled;
    return contains(url, "api") || std::ranges::any_of(candidates_, [&](const Candidate& c) {
             std::string_view value = shape_[c.node].first_filled;
             value = value.starts_with('"') ? value.substr(1, value.size() - 2) : value;
             return c.role <= Role::title && contains(url, value.substr(value.rfind('-') + 1));
           });
  }

  template <class Test>
  void promote_first(Role role, double score, Test test) {
    const auto found = std::ranges::find_if(
        candidates_, [&](const Candidate& c) { return c.is_own && is_common(c) && test(c); });
    if (found != candidates_.end()) {
      found->role = role;
      found->score = score;
    }
  }

  std::vector<Candidate>& candidates_;
  const Shape& shape_;
};

}  // namespace

void settle_identity(std::vector<Candidate>& candidates, const Shape& shape,
                     std::span<const std::string> parameter_names) {
  Settler settler(candidates, shape);
  settler.demote_shared_identifiers();
  settler.promote_qualified_names();
  settler.promote_stand_ins();
  settler.weigh_links();
  settler.weigh_texts();
  settler.promote_dated_states();
  settler.weigh_dates();
  settler.prefer_handles();
  settler.favour_parameters(parameter_names);
}

}  // namespace weir::results::records
