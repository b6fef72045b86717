#include "weir/results/first_page.hpp"

#include "weir/base/log.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/text/kind.hpp"
#include "weir/results/text/lines.hpp"

namespace weir::results {
namespace {

/// A view's answer is all that the model sees of the result, so it names what lies beside it.
void note_view(Caption& caption, const Source& source, const Query& query) {
  if (query.sql.empty() && query.fields.empty() && !query.tail_lines) {
    return;
  }
  const records::Upstream upstream = query.tail_lines ? records::Upstream() : upstream_of(source);
  if (!query.sql.empty()) {
    caption.details.emplace_back("sql", query.sql);
  }
  if (!upstream.members.empty()) {
    caption.details.emplace_back("upstream", json::Raw{upstream.members});
  }
  if (!query.tail_lines) {
    caption.advice.insert(caption.advice.begin(), "sql or full for the other rows and fields");
    caption.lossy = true;
    caption.editable = source.origin.role == Origin::Role::file ||
                       (source.main->data() != nullptr && !source.main->is_list());
  }
  note_surroundings(caption, {.source = source, .query = query, .subject = source.main}, upstream.left_out);
}

bool is_snapshot(const Source& source) {
  return source.origin.role != Origin::Role::error && source.main->data() == nullptr &&
         text::kind_of(*source.main->text()) == text::Kind::snapshot;
}

}  // namespace

FirstPage::FirstPage(Library& library, const Call& call, Source source, Frame frame,
                     std::vector<Detail> details, bool will_commit)
    : library_(library),
      call_(call),
      reader_(library, call.caller),
      source_(std::make_shared<const Source>(std::move(source))),
      id_(new_result_id()),
      kept_(will_commit && call.view.store ? library.start_keeping({call.caller, id_}, source_)
                                           : std::future<Result<>>()),
      frame_(std::move(frame)),
      query_(query_for(call.view, *source_)) {
  auto changes = answer_with_changes();
  Result<Answer> answer = changes ? *std::move(changes) : reader_.answer(*source_, query_);
  if (!answer) {
    details.insert(details.begin(), {"view_failed", answer.error().message});
    query_ = {};
    answer = reader_.answer(*source_, query_);
  }
  answer_ = std::move(answer).value();
  note_view(answer_.caption, *source_, query_);
  answer_.caption.details.insert(answer_.caption.details.begin(), details.begin(), details.end());
  request_ = {.at = {.result = id_, .view = view_of(query_, answer_)},
              .is_error = source_->origin.role == Origin::Role::error,
              .room = frame_.room};
  page_ = make_page(answer_, request_);
}

std::optional<Answer> FirstPage::answer_with_changes() {
  constexpr std::size_t most_tokens = 400;
  if (!call_.view.store || !is_snapshot(*source_)) {
    return std::nullopt;
  }
  const std::string earlier = library_.follow_snapshot({call_.caller, id_});
  // A tool that only reads is asked for the page itself, and so is one that is given a URL.
  if (earlier.empty() || query_ != Query() || call_.followable ||
      source_->origin.role != Origin::Role::result) {
    return std::nullopt;
  }
  auto answer = reader_.answer(*source_, {.since = earlier});
  if (!answer || answer->listing->piece({}, frame_.room.share(1, 2).at_most(most_tokens)).next) {
    return std::nullopt;
  }
  answer->caption.details.insert(answer->caption.details.begin(), {"shows", "what changed since " + earlier});
  answer->caption.advice = {"grep to find an element; result alone for the outline"};
  answer->caption.has_gaps = true;
  query_.since = earlier;
  note_surroundings(answer->caption, {.source = *source_, .query = query_, .subject = source_->main});
  return *std::move(answer);
}

bool FirstPage::commit() {
  if (!call_.view.store) {
    make_unkept("this tool's results are never stored");
    return false;
  }
  const Result<> stored = kept_.valid() ? kept_.get() : library_.keep({call_.caller, id_}, source_);
  const auto kept = stored.and_then(
      [&] { return page_.has_cursor ? reader_.keep_view(id_, query_, answer_) : Result<>(); });
  if (!kept) {
    log("cannot store a result of {}: {}", call_.tool, kept.error().message);
    make_unkept("the store cannot be written");
  }
  return kept.has_value();
}

void FirstPage::forgo_storing() {
  make_unkept("");
}

void FirstPage::make_unkept(std::string_view reason) {
  request_.at.result.clear();
  request_.not_kept = reason;
  page_ = make_page(answer_, request_);
}

Query query_for(const View& view, const Source& source) {
  Query query = Query::of(view);
  if (query == Query() || source.origin.role == Origin::Role::error ||
      source.origin.role == Origin::Role::report) {
    return {};
  }
  const Subject& main = *source.main;
  if (main.data() == nullptr) {
    query.fields.clear();
    query.drop.clear();
  }
  if (query.sql.empty() && (main.list() == nullptr || (query.fields.empty() && query.drop.empty() &&
                                                       main.list()->records.size() <= query.max_rows))) {
    query.max_rows.reset();
  }
  if (!query.sql.empty() || !query.fields.empty() || text::count_lines(*main.lines()) <= query.tail_lines) {
    query.tail_lines.reset();
  }
  return query;
}

}  // namespace weir::results
