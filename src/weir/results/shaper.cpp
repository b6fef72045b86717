#include "weir/results/shaper.hpp"

#include <algorithm>

#include "weir/json/escape.hpp"
#include "weir/results/first_page.hpp"
#include "weir/results/guard.hpp"
#include "weir/results/page/marker.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/server_pages.hpp"
#include "weir/results/source/message.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::results {
namespace {

/// Below this, an envelope would cost about what a table saves.
constexpr std::size_t small_tokens = 500;

bool has_view(const View& view) {
  return Query::of(view) != Query() || view.probed_limit;
}

/// Other kinds of result, such as a task or a request for input, hold no content.
bool is_complete(json::Value result) {
  return result.is_object() && (!result["resultType"].is_string() || result["resultType"].is("complete"));
}

Origin::Role role_of(const Call& call, const Message& message) {
  if (message.is_error()) {
    return Origin::Role::error;
  }
  if (message.layout().kind == Layout::Kind::prompt) {
    return Origin::Role::instructions;
  }
  const bool is_file = message.layout().kind == Layout::Kind::resource || names_a_file(call.arguments.root());
  return is_file ? Origin::Role::file : Origin::Role::result;
}

bool is_viewed(const Call& call, const Source& source) {
  const bool is_full_page =
      source.probe_found_more && source.main->list()->records.size() == call.view.probed_limit;
  return is_full_page || query_for(call.view, source) != Query();
}

/// Of a result that fits: only a list is better read as a table, and only by a model.
bool gains_from_table(const Call& call, const Source& source) {
  return source.origin.role == Origin::Role::result && !call.budget.read_by_scripts && call.view.store &&
         !tokens::fits(source.bytes.view, small_tokens) && source.main->is_list();
}

bool saves_enough(std::string_view page, std::string_view original) {
  return !tokens::fits(original, tokens::count(page) * 4 / 3);
}

/// Empties `document` once it is sure to be replaced.
std::optional<std::string> shape_message(Library& library, const Call& call, const Layout& layout,
                                         json::Document&& document) {
  std::optional<Message> message(std::in_place, layout, document);
  const bool fits = message->fits(Room::of(call.budget, message->is_error()));
  const bool is_tool_result = layout.kind == Layout::Kind::tool_result;
  if (fits && !is_tool_result) {
    return std::nullopt;
  }
  Message::Division division = message->divide(call.budget);
  Source source = Source::of({.call = call, .role = role_of(call, *message)}, division.original, layout);
  const SharedText original = source.bytes;

  // A text that overflowed only by its mirror, or by how it was escaped, can go without a page.
  const bool fits_alone = !fits && is_tool_result && !source.message.root() && !division.uri &&
                          division.frame.room.holds(original.view);
  const bool is_optional = (fits || fits_alone) && !is_viewed(call, source);
  const auto as_it_is = [&] {
    return fits ? std::nullopt : std::optional(division.frame.around(original.view));
  };
  if (is_optional && !gains_from_table(call, source)) {
    return as_it_is();
  }
  std::vector<Detail> details;
  if (division.uri) {
    details.emplace_back("uri", division.uri);
  }
  if (!fits) {
    message.reset();
    document = division.original = {};
  }
  FirstPage page(library, call, std::move(source), division.frame, std::move(details), !is_optional);
  if (is_optional && !saves_enough(page.text(), original.view)) {
    return as_it_is();
  }
  return page.commit() || !is_optional ? page.reply() : as_it_is();
}

}  // namespace

bool is_plainly_small(const Budget& budget, const View& view, json::Value result) {
  // Each token takes a byte at least, and each line break an escape or a block.
  const std::string_view raw = result.raw();
  const Room room = Room::of(budget, true);
  constexpr std::size_t quickly_counted = 4096;
  const auto may_break_line = [](char c) { return c == '\\' || c == '{'; };
  return raw.size() <= std::min({room.tokens, room.bytes, quickly_counted}) && !has_view(view) &&
         static_cast<std::size_t>(std::ranges::count_if(raw, may_break_line)) <= room.line_breaks &&
         tokens::fits(raw, small_tokens);
}

std::string error_result(const Budget& budget, std::string_view message) {
  const Frame frame = Frame::of_tool_result(budget, true);
  const std::string text = fmt::format("Error: {}", message);
  if (frame.room.holds(text)) {
    return frame.around(text);
  }
  const std::string_view shown = frame.room.less(marker_room).prefix(text);
  return frame.around(std::string(shown) + marker_for_text(std::string_view(text).substr(shown.size())));
}

struct Shaper::State {
  explicit State(store::Store& store) : library(store) {}

  Library library;
};

Shaper::Shaper(store::Store& store) : state_(std::make_unique<State>(store)) {}

Shaper::~Shaper() = default;

std::optional<std::string> Shaper::shape(const Call& call, const json::Document& result) {
  json::Document copy = result;
  return shape_and_release(call, copy);
}

std::optional<std::string> Shaper::shape_and_release(const Call& call, json::Document& result) {
  if (is_plainly_small(call.budget, call.view, result.root()) || !is_complete(result.root()) ||
      is_for_app(result.root())) {
    return std::nullopt;
  }
  return shape_message(state_->library, call, tool_result_layout, std::move(result));
}

std::optional<std::string> Shaper::shape_resource(const Call& call, const json::Document& result) {
  return is_complete(result.root())
             ? shape_message(state_->library, call, resource_layout, json::Document(result))
             : std::nullopt;
}

std::optional<std::string> Shaper::shape_prompt(const Call& call, const json::Document& result) {
  return is_complete(result.root())
             ? shape_message(state_->library, call, prompt_layout, json::Document(result))
             : std::nullopt;
}

std::optional<std::string> Shaper::shape_error(const Call& call, const json::Document& error) {
  return error.root().is_object() ? shape_message(state_->library, call, error_layout, json::Document(error))
                                  : std::nullopt;
}

std::string Shaper::page_lines(const Call& call, std::string_view lines) {
  FirstPage page(state_->library, call,
                 Source::of_text({.call = call, .role = Origin::Role::report}, std::string(lines)),
                 Frame::of_tool_result(call.budget, false));
  if (page.has_cursor()) {
    page.commit();
  } else {
    page.forgo_storing();
  }
  return page.reply();
}

Result<std::string> Shaper::keep(const Call& call, const json::Document& result) {
  const store::Key key = {call.caller, new_result_id()};
  const auto source = std::make_shared<const Source>(source_of(call, {call.arguments, result}));
  return state_->library.keep(key, source).map([&] { return key.id; });
}

std::string Shaper::read(const Call& call) {
  const Frame frame = Frame::of_tool_result(call.budget, false);
  const auto page = ReadRequest::parse(call.arguments.root()).and_then([&](const ReadRequest& request) {
    return Reader(state_->library, call.caller).read(request, frame.room);
  });
  return page ? frame.around(*page) : error_result(call.budget, page.error().message);
}

std::optional<std::string> Shaper::refuse_clipped(const Call& call) {
  const auto reason =
      may_hold_clipped(call.arguments.root()) ? find_clipped(state_->library, call) : std::nullopt;
  return reason ? std::optional(error_result(call.budget, *reason)) : std::nullopt;
}

Result<Recalled> Shaper::recall(const Call& call) {
  const auto request = ReadRequest::parse(call.arguments.root());
  if (!request) {
    return fail(request.error());
  }
  const Query& query = request->query;
  if (query != Query{.sql = query.sql, .fields = query.fields}) {
    return fail("more goes only with sql or fields; ask for more first, then read the result that it gives");
  }
  return state_->library.find({call.caller, request->result})
      .and_then([&](const std::shared_ptr<const Source>& source) -> Result<Recalled> {
        const auto next = arguments_after(*source);
        if (!next && !why_partial(*source, upstream_of(*source)).empty()) {
          return fail(
              "more cannot help: weir knows no argument of {} that asks for the records that this result "
              "lacks. Narrow that call, or say that the answer is partial",
              source->origin.call.tool);
        }
        Call original = source->origin.call;
        original.caller = call.caller;
        original.budget = call.budget;
        original.view = {.fields = query.fields, .sql = query.sql};
        const ServerPage page = {.arguments = original.arguments, .result = result_of(*source)};
        return Recalled{
            .call = std::move(original), .page = page, .next_arguments = next.value_or(json::Document())};
      });
}

std::string Shaper::shape_pages(const Call& call, std::span<const ServerPage> pages) {
  Source source = join_server_pages(call, pages);
  const Frame frame = Frame::of_tool_result(call.budget, source.origin.role == Origin::Role::error);
  std::vector<Detail> details;
  if (const json::Document& last = pages.back().result; pages.size() > 1 && last["isError"].is_true()) {
    constexpr std::size_t longest_cause = 200;
    details.emplace_back("next_page_failed",
                         json::Raw{clip_value(last["content"].at(0)["text"], longest_cause)});
  }
  FirstPage page(state_->library, call, std::move(source), frame, std::move(details));
  page.commit();
  return page.reply();
}

void Shaper::release_memory() {
  state_->library.release_memory();
}

}  // namespace weir::results
