// What sample calls returned.
#include <algorithm>
#include <bit>

#include "weir/base/text.hpp"
#include "weir/base/utf8.hpp"
#include "weir/lint/controls.hpp"
#include "weir/lint/known.hpp"
#include "weir/results/read/captions.hpp"
#include "weir/results/records/fields.hpp"
#include "weir/results/records/signals.hpp"
#include "weir/results/server_pages.hpp"

namespace weir::lint {
namespace {

using catalog::Tool;
using results::records::Extent;
using results::records::List;

void check_size(Review& review, const Sample& sample) {
  if (const std::size_t limit = review.limit(rule::oversize_result); sample.tokens > limit) {
    const std::string hosts =
        sample.overflows.empty() ? "" : ", and overflows " + join(sample.overflows, ", ");
    review.report(
        rule::oversize_result, sample.tool,
        {fmt::format("A sample result takes {} tokens, over the limit of {}{}.", sample.tokens, limit, hosts),
         "Return fewer fields, and end a page when it reaches a token budget, not a number of rows."});
  }
}

/// Objects do not count, only what is in them.
std::size_t count_fields(const List& list) {
  const auto fields = results::records::Fields(list).all();
  return std::ranges::count_if(fields, [&](const results::records::Field& field) {
    return !field.find(list.records.front()).is_object();
  });
}

void check_list(Review& review, const Tool& tool, const results::Source& source) {
  const List& list = *source.main->list();
  const std::size_t rows = list.records.size();
  const json::Value arguments = source.origin.call.arguments.root();
  const Controls controls(tool);
  const auto upstream = results::upstream_of(source);
  const auto signals = results::records::read_signals(list);
  if (rows > 1) {
    check_width(review, tool, count_fields(list));
  }
  const results::records::Parameters paging(arguments, catalog::schema_of(tool));
  const auto* limit = paging.find(results::records::Parameter::Kind::limit);
  if (const std::size_t most = review.limit(rule::page_size);
      rows > most && (limit != nullptr ? !limit->argument : !controls.has_bound) &&
      list.records.front().is_object()) {
    review.report(
        rule::page_size, tool.original_name,
        {fmt::format("A sample call that set no limit returned {} rows, over the limit of {}.", rows, most),
         fmt::format("Return {} or fewer by default, with a way to ask for the next page.", most)});
  }
  if (upstream.extent == Extent::partial && (signals.next_cursor || signals.next_url || signals.next_page) &&
      !controls.has_position) {
    review.report(rule::unreachable_page, tool.original_name,
                  {"A sample result points to a next page, but no argument asks for it.",
                   "Add the argument to inputSchema: MCP has no paging of its own for tools/call."});
  }
  const bool is_round = rows == 50 || (rows > 0 && (rows % 100 == 0 || rows % 250 == 0));
  const bool says_nothing = !signals.next_cursor && source.asides.empty() &&
                            source.main->data()->after.empty() && source.main->data()->before.empty();
  if (says_nothing &&
      (upstream.extent == Extent::possibly_partial || (upstream.extent == Extent::unknown && is_round))) {
    review.report(
        rule::silent_truncation, tool.original_name,
        {fmt::format("A sample result has exactly {} rows, as a full page would, and does not say whether "
                     "there are more.",
                     rows),
         "Return has_more or a total, and the cursor of the next page."});
  }
}

/// JSON that stops inside a bracket, or a text of a round length that stops inside a line.
std::string how_it_was_cut(std::string_view text) {
  constexpr std::size_t least_cap = 1000;
  const std::string ending = to_lower(text.substr(text.size() - std::min<std::size_t>(text.size(), 300)));
  if (text.size() < least_cap || contains(ending, "truncat") || contains(ending, "omitted") ||
      contains(ending, "截断")) {
    return {};
  }
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  std::string opening(text.substr(0, 32));
  std::erase_if(opening, is_space);
  if ((opening.starts_with("{\"") || opening.starts_with("[{\"")) && count('{') > count('}')) {
    return "is JSON that stops in the middle";
  }
  for (const std::size_t length : {text.size(), utf8::length(text)}) {
    if ((length % least_cap == 0 || std::has_single_bit(length)) && !text.ends_with('\n') &&
        !text.ends_with('.')) {
      return fmt::format("stops in the middle of a line at a length of exactly {}", length);
    }
  }
  return {};
}

void check_content(Review& review, const Tool& tool, const Sample& sample) {
  const results::Call call{.tool = tool.name,
                           .input_schema = tool.definition.part(tool.definition["inputSchema"])};
  const results::Source source = results::source_of(call, {sample.arguments, sample.result});
  if (source.main->is_list() && (is_list(tool) || !results::names_a_file(sample.arguments.root()))) {
    check_list(review, tool, source);
  } else if (const std::string how =
                 source.main->data() == nullptr ? how_it_was_cut(*source.main->text()) : "";
             !how.empty() && source.asides.empty()) {
    review.report(rule::silent_truncation, tool.original_name,
                  {fmt::format("A sample result {}, and does not say that it was cut.", how),
                   "Cut between records or lines, and say what is left and how to get it."});
  }
}

}  // namespace

void check_samples(Review& review) {
  for (const Sample& sample : review.subject().samples) {
    check_size(review, sample);
    const auto tool = std::ranges::find(review.tools(), sample.tool, &Tool::original_name);
    if (tool != review.tools().end()) {
      check_content(review, **tool, sample);
    }
  }
}

}  // namespace weir::lint
