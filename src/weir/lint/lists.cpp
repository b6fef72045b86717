// Lists and their paging, judged from definitions alone.
#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/catalog/lean/sentences.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/lint/controls.hpp"
#include "weir/lint/known.hpp"
#include "weir/lint/walk.hpp"
#include "weir/results/records/name.hpp"

namespace weir::lint {
namespace {

using catalog::Tool;
using results::records::Name;
using results::records::Parameter;

/// From the schema, or else from the words of its description. Nothing if it does not count rows.
std::optional<std::int64_t> default_rows(const Parameter& limit) {
  static const RE2 other_unit(
      R"((?i)\b(lines|characters|chars|bytes|tokens|words|pixels|seconds)\b|字符|字节)");
  static const RE2 stated(
      R"((?i)(?:\bdefaults?(?: value)?(?: is| to| of)?|默认值?[为是]?)\s*[:=：]?\s*[`'"]?(\d{1,9})\b)");
  const std::string description = limit.schema["description"].string();
  std::int64_t rows = 0;
  if (RE2::PartialMatch(description, other_unit)) {
    return std::nullopt;
  }
  return limit.number() || !RE2::PartialMatch(description, stated, &rows) ? limit.number() : rows;
}

void check_page_size(Review& review, const Tool& tool, const Controls& controls) {
  const std::size_t most = review.limit(rule::page_size);
  for (const Parameter& limit : controls.limits) {
    if (const std::int64_t rows = default_rows(limit).value_or(0); std::cmp_greater(rows, most)) {
      review.report(
          rule::page_size, tool.original_name,
          {.problem = fmt::format("{} defaults to {} rows, over the limit of {}.", limit.name, rows, most),
           .fix = fmt::format("Default it to {} or fewer; a caller can ask for more.", most),
           .size = static_cast<std::size_t>(rows)});
    }
  }
}

bool names_another_tool(const Review& review, const Tool& tool, const std::string& sentence) {
  return std::ranges::any_of(review.tools(), [&](const Tool* other) {
    return other != &tool && contains(sentence, other->original_name) &&
           identifier_words(other->original_name).size() > 1;
  });
}

/// The words with which the description says that the tool pages; empty if it does not.
std::string described_paging(const Review& review, const Tool& tool) {
  static const RE2 paging(
      R"((?i)(\bpaginat\w+|\bpaged\b|\bpaging\b|\b(?:next|page|continuation)[ _-]?(?:cursor|token)\b|\bhas_?more\b|)"
      R"(\bnext_?page\w*|\b(?:get|fetch|request|retrieve|for) the next page|[`'"](?:cursor|offset)[`'"]|)"
      R"(\b(?:pass|returned|returns a) (?:the )?cursor\b|分页|翻页))");
  static const RE2 not_for_the_caller(
      R"((?i)\b(no|not|without|never|cannot|automatic\w*|auto|internally|transparently|handles?|follows?)\b|n't|)"
      R"(\b(all|every) (the )?pages?\b|不|无需|自动)");
  std::string words;
  for (const catalog::Sentence& sentence : catalog::split_sentences(catalog::description_of(tool))) {
    if (RE2::PartialMatch(sentence.text, paging, &words) &&
        !RE2::PartialMatch(sentence.text, not_for_the_caller) &&
        !names_another_tool(review, tool, sentence.text)) {
      return words;
    }
  }
  return {};
}

void check_paging(Review& review, const Tool& tool) {
  std::string problem;
  if (const std::string words = described_paging(review, tool); !words.empty()) {
    problem = fmt::format("The description speaks of paging ({})", words);
  }
  for (const json::Value member : tool.definition["outputSchema"]["properties"]) {
    if (Name(member.escaped_key())
            .is("nextcursor nextpagetoken nexttoken nextpage nextoffset continuationtoken")) {
      problem = fmt::format("The output schema has {}", member.key());
    }
  }
  if (!problem.empty()) {
    review.report(
        rule::unreachable_page, tool.original_name,
        {problem + ", but no argument asks for the next page.",
         "Add a cursor, offset or page to inputSchema: MCP has no paging of its own for tools/call."});
  }
}

/// Some lists are short by nature: the choices of a setting, what the server itself has open or allows, the
/// parts of one thing, or an answer for each key that the caller gave.
bool is_short(const Tool& tool) {
  static const RE2 bounded(R"((?i)\b(up to|at most|top|first|last|latest|maximum of) \d+|最多|)"
                           R"(^[^.]*\b(allowed|supported|configured|installed|open in)\b)");
  const auto has_keys = [](const catalog::Parameter& parameter) {
    return parameter.required && !parameter.schemas.empty() &&
           catalog::has_type(parameter.schemas.front(), "array");
  };
  const auto has_most_items = [](json::Value member) { return static_cast<bool>(member["maxItems"]); };
  return Name(tool.original_name)
             .has_word(
                 "types kinds categories fields columns languages regions formats statuses priorities "
                 "allowed available supported tabs capabilities") ||
         RE2::PartialMatch(catalog::description_of(tool), bounded) ||
         std::ranges::any_of(catalog::parameters_of(catalog::schema_of(tool)), has_keys) ||
         std::ranges::any_of(tool.definition["outputSchema"]["properties"], has_most_items);
}

/// Of the widest list at the top of the output schema.
std::size_t declared_fields(const Tool& tool) {
  const json::Value root = tool.definition["outputSchema"];
  std::size_t widest = 0;
  for (const json::Value member : root["properties"]) {
    const json::Value items = member["items"];
    std::size_t fields = 0;
    for_each_schema(items["$ref"] ? catalog::resolve(root, items["$ref"]) : items, "",
                    [&](json::Value schema, const std::string& /*path*/) {
                      fields += std::ranges::count_if(schema["properties"],
                                                      [](json::Value field) { return !field["properties"]; });
                    });
    widest = std::max(widest, fields);
  }
  return widest;
}

}  // namespace

void check_lists(Review& review) {
  for (const Tool* tool : review.tools()) {
    const Controls controls(*tool);
    check_page_size(review, *tool, controls);
    if (!controls.has_position) {
      check_paging(review, *tool);
    }
    if (!is_list(*tool)) {
      continue;
    }
    check_width(review, *tool, declared_fields(*tool));
    if (!controls.has_bound && !controls.has_position && !is_short(*tool)) {
      review.report(
          rule::unbounded_list, tool->original_name,
          {fmt::format("It returns a list, and a caller can ask for neither a limit nor a page{}.",
                       controls.has_field_choice ? "" : ", nor choose fields"),
           fmt::format(
               "Add limit (default {} or fewer) and cursor{}; if it is always short, say \"at most N\".",
               review.limit(rule::page_size), controls.has_field_choice ? "" : ", and perhaps fields")});
    }
  }
}

}  // namespace weir::lint
