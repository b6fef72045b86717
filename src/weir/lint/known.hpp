// Each rule with its defaults. docs/lint.md says how each is judged.
#pragma once

#include "weir/lint/rules.hpp"

namespace weir::lint::rule {

constexpr Rule catalog_tokens = {"catalog-tokens", Level::error, 4000,
                                 "A server's definitions and instructions fit their token budget."};
constexpr Rule tool_tokens = {"tool-tokens", Level::warning, 500,
                              "A tool's definition fits its token budget."};
constexpr Rule description_length = {"description-length", Level::warning, 100,
                                     "A tool's description is short."};
constexpr Rule page_size = {"page-size", Level::warning, 30, "A list's default page is small."};
constexpr Rule unreachable_page = {
    "unreachable-page", Level::error, {}, "A tool that pages has an argument for the next page."};
constexpr Rule unbounded_list = {"unbounded-list", Level::warning, {}, "A list has a limit or pages."};
constexpr Rule field_choice = {"field-choice", Level::warning, 20,
                               "A list of wide records lets the caller choose its fields."};
constexpr Rule similar_tools = {"similar-tools", Level::warning, {}, "Tools can be told apart."};
constexpr Rule mergeable_family = {"mergeable-family", Level::note, 3,
                                   "Tools that repeat each other's parameters are one tool."};
constexpr Rule invalid_name = {"invalid-name", Level::error, 64, "Every host takes a tool's name as it is."};
constexpr Rule invalid_schema = {"invalid-schema", Level::error, {}, "Every host takes a tool's definition."};
constexpr Rule missing_annotations = {
    "missing-annotations", Level::warning, {}, "A tool says whether it changes anything."};
constexpr Rule oversize_result = {"oversize-result", Level::error, 8000, "A result fits its token budget."};
constexpr Rule silent_truncation = {
    "silent-truncation", Level::warning, {}, "A result that was cut says so."};

}  // namespace weir::lint::rule
