#include "weir/results/records/identity.hpp"

#include <algorithm>

#include "weir/base/text.hpp"

namespace weir::results::records {
namespace {

class Settler {
public:
  Settler(std::vector<Candidate>& candidates, const Shape& shape, std::string_view list_path)
      : candidates_(candidates), shape_(shape), list_name_(list_path.substr(list_path.rfind('.') + 1)) {}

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

  /// `InstanceId` or `function_name`, where there is no plain `id` or `name`.
  void promote_qualified_names() {
    for (Candidate& candidate : candidates_) {
      const bool could_be = candidate.role == Role::reference || name_of(candidate).last() == "name";
      if (could_be && candidate.is_own && is_named_after_list(candidate) && is_distinctive(candidate)) {
        const std::string_view last = name_of(candidate).last() == "name" ? "name" : "";
        candidate.role = last.empty() ? Role::identifier : Role::title;
        candidate.score = name_of(candidate).last() == "arn" ? 55 : 96;
      }
    }
    if (!has(Role::identifier, 60)) {
      promote_first(Role::identifier, 90,
                    [](const Candidate& c) { return c.role == Role::reference && c.score > 30; });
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
    if (!has(Role::title, 50) && !has(Role::text, 50)) {
      promote_first(Role::title, 70, [](const Candidate& c) {
        return c.role == Role::other && (c.form == Form::prose || c.form == Form::word);
      });
    }
    // Beside a title the text is a detail; without one it is the record.
    const bool has_title = std::ranges::any_of(candidates_, [&](const Candidate& c) {
      return c.role == Role::title && c.score >= 80 && is_common(c) && shape_[c.node].varies;
    });
    for (Candidate& candidate : candidates_) {
      candidate.score *= candidate.role == Role::text && has_title ? 0.45 : 1;
    }
  }

  /// A long random `uid` adds nothing to a name that could stand in an address.
  void prefer_handles() {
    const bool is_named = has_handle();
    for (Candidate& candidate : candidates_) {
      if (is_named && candidate.role == Role::identifier && candidate.score < 85 &&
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
  bool is_common(const Candidate& candidate) const { return shape_[candidate.node].rows * 2 > shape_.rows(); }
  bool is_distinctive(const Candidate& c) const { return is_common(c) && looks_unique(shape_[c.node]); }

  bool has(Role role, double score) const {
    return std::ranges::any_of(
        candidates_, [&](const Candidate& c) { return c.role == role && c.score >= score && is_common(c); });
  }

  /// A name without spaces, which calls can take in place of an id.
  bool has_handle() const {
    return std::ranges::any_of(candidates_, [&](const Candidate& c) {
      return c.role == Role::title && c.score >= 80 && (c.form == Form::word || c.form == Form::opaque) &&
             is_common(c);
    });
  }

  bool is_named_after_list(const Candidate& candidate) const {
    const Name name = name_of(candidate);
    const std::string_view stem = name.stem();
    // Without its last letter, `policy` is found in `policies`.
    return stem.size() > 2 && contains(list_name_.whole(), stem.substr(0, stem.size() - 1));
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
        candidates_, [&](const Candidate& c) { return c.is_own && test(c) && is_distinctive(c); });
    if (found != candidates_.end()) {
      found->role = role;
      found->score = score;
    }
  }

  std::vector<Candidate>& candidates_;
  const Shape& shape_;
  Name list_name_;
};

}  // namespace

void settle_identity(std::vector<Candidate>& candidates, const Shape& shape, std::string_view list_path,
                     std::span<const std::string> parameter_names) {
  Settler settler(candidates, shape, list_path);
  settler.demote_shared_identifiers();
  settler.promote_qualified_names();
  settler.weigh_links();
  settler.weigh_texts();
  settler.prefer_handles();
  settler.favour_parameters(parameter_names);
}

}  // namespace weir::results::records
