#include "weir/results/read/overview.hpp"

#include "weir/base/text.hpp"
#include "weir/results/page/digest_listing.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/read/outline.hpp"
#include "weir/results/read/tables.hpp"
#include "weir/results/read/walk.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results {
namespace {

constexpr std::string_view text_advice = "grep to search; lines for a range";

/// Views never depend on the budget, so that a cursor means the same on every host.
constexpr std::size_t small_list_tokens = 500;
constexpr std::size_t small_document_tokens = 2000;
constexpr std::size_t small_part_tokens = 6000;

bool is_within(const Subject& subject, std::size_t limit) {
  // Indentation is cheap in tokens, and a part is shown without it.
  constexpr std::size_t most_bytes_per_token = 32;
  return subject.data()->document.root().raw().size() <= limit * most_bytes_per_token &&
         tokens::fits(*subject.text(), limit);
}

bool is_editable(const Scope& scope, text::Kind kind) {
  return kind != text::Kind::snapshot && (scope.is_file() || kind != text::Kind::log);
}

Answer of_text(const Scope& scope) {
  const auto whole = SharedText::of(scope.subject->lines());
  const text::Kind kind = text::kind_of(whole.view);

  const bool is_searched = kind != text::Kind::other || (!scope.is_file() && text::is_listing(whole.view));
  Answer answer{.caption = {.advice = {std::string(text_advice)}, .editable = is_editable(scope, kind)},
                .previewed = is_searched};
  if (kind == text::Kind::snapshot) {
    answer.caption.advice.emplace_back("since with an earlier result for what changed");
  }
  answer.listing =
      answer.previewed ? std::make_shared<const DigestListing>(whole, kind) : answer_exactly(scope).listing;
  note_surroundings(answer.caption, scope);
  return answer;
}

Answer of_error(const Scope& scope) {
  Answer answer{.listing = std::make_shared<const ErrorListing>(SharedText::of(scope.subject->text())),
                .caption = {.advice = {std::string(text_advice)}},
                .previewed = true};
  note_surroundings(answer.caption, scope);
  return answer;
}

Answer as_it_is(const Scope& scope) {
  Answer answer = answer_exactly(scope);
  note_surroundings(answer.caption, scope);
  return answer;
}

Answer of_document(const Scope& scope) {
  const json::Value root = scope.subject->data()->document.root();
  Answer answer{.listing = std::make_shared<const TextListing>(outline(root, scope.base_path())),
                .caption = {.details = {{"shows", fmt::format("outline of a document of {}",
                                                              size_in_words(root.raw().size()))}},
                            .advice = {"path for one part, with sql if it is a list; grep to search"},
                            .editable = true,
                            .has_gaps = true},
                .previewed = true};
  note_surroundings(answer.caption, scope);
  note_format(answer.caption, *scope.subject->data());
  return answer;
}

/// Nothing unless the text is of a kind that has a digest.
std::optional<Answer> of_inner_text(const Scope& scope) {
  const auto inner = scope.inner_text();
  const auto whole =
      SharedText::of(std::make_shared<const std::string>(inner ? inner->text.value.string() : ""));
  const text::Kind kind = text::kind_of(whole.view);
  if (kind == text::Kind::other) {
    return std::nullopt;
  }
  Answer answer{.listing = std::make_shared<const DigestListing>(whole, kind),
                .caption = {.details = {{"path", join_paths(scope.base_path(), inner->text.path)}},
                            .advice = {std::string(text_advice)},
                            .editable = is_editable(scope, kind)},
                .previewed = true};
  note_surroundings(answer.caption, scope, inner->others);
  return answer;
}

Answer of_data(const Scope& scope) {
  const Subject& subject = *scope.subject;
  const records::List* const list = subject.list();
  const bool has_rows = list != nullptr && !list->records.empty();
  if (has_rows && !list->in_document()) {
    const bool is_flat = !list->records.front().is_object() && !list->records.front().is_array();
    const bool is_exact =
        !scope.is_whole() && is_within(subject, is_flat ? small_part_tokens : small_list_tokens);
    return is_exact ? as_it_is(scope) : answer_with_list(scope);
  }
  const bool is_mostly_list = has_rows && list->place == records::List::Place::main;
  if (is_mostly_list && scope.query.max_rows) {
    return answer_with_list(scope);
  }
  if (is_within(subject, scope.is_whole() ? small_document_tokens : small_part_tokens)) {
    return as_it_is(scope);
  }
  // A document that was asked for by its path is wanted for itself, not for its longest list.
  if (is_mostly_list && scope.is_whole()) {
    return answer_with_list(scope);
  }
  if (auto digest = of_inner_text(scope)) {
    return *std::move(digest);
  }
  return subject.data()->document.root().is_object() ? of_document(scope) : as_it_is(scope);
}

Answer of_document_less_dropped(const Scope& scope) {
  Scope rest = scope;
  rest.subject = Subject::of(
      json::Document::of(without_members(scope.subject->data()->document.root(), scope.query.drop)));
  Answer answer = of_data(rest);
  answer.caption.details.emplace_back("dropped", join(scope.query.drop, " "));
  answer.caption.editable = answer.caption.lossy = true;
  return answer;
}

}  // namespace

Answer answer_overview(const Scope& scope) {
  using Role = Origin::Role;
  const Role role = scope.is_whole() ? scope.source.origin.role : Role::result;
  if (role == Role::error) {
    return of_error(scope);
  }
  if (role == Role::report) {
    return {.listing = std::make_shared<const TextListing>(*scope.subject->text())};
  }
  // A string that was asked for by its path is wanted as it is, whatever it holds.
  if (role == Role::instructions || (!scope.base_path().empty() && scope.subject->is_from_text())) {
    return as_it_is(scope);
  }
  if (scope.subject->data() == nullptr) {
    return of_text(scope);
  }
  if (scope.is_document()) {
    return of_document(scope);
  }
  return scope.query.drop.empty() || scope.subject->is_list() ? of_data(scope)
                                                              : of_document_less_dropped(scope);
}

Answer answer_exactly(const Scope& scope) {
  return {.listing = std::make_shared<const TextListing>(SharedText::of(scope.subject->text()))};
}

}  // namespace weir::results
