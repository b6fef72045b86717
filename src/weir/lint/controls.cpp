#include "weir/lint/controls.hpp"

#include <algorithm>

#include <re2/re2.h>

#include "weir/base/text.hpp"
#include "weir/catalog/merge/families.hpp"
#include "weir/lint/known.hpp"
#include "weir/lint/walk.hpp"
#include "weir/results/records/name.hpp"

namespace weir::lint {

using results::records::Name;
using Kind = results::records::Parameter::Kind;

Controls::Controls(const catalog::Tool& tool) {
  for_each_schema(catalog::schema_of(tool), "", [this](json::Value schema, const std::string& /*path*/) {
    const json::Value properties = schema["properties"];
    if (!properties.is_object()) {
      return;
    }
    const results::records::Parameters paging({}, schema);
    if (const auto* limit = paging.find(Kind::limit); limit != nullptr && limit->group.empty()) {
      limits.push_back(*limit);
    }
    for (const Kind kind : {Kind::cursor, Kind::offset, Kind::page, Kind::after_id}) {
      has_position |= paging.find(kind) != nullptr;
    }
    for (const json::Value property : properties) {
      const Name name(property.escaped_key());
      const results::records::Parameter parameter{.schema = property};
      const bool is_number = parameter.takes("integer") || parameter.takes("number");
      has_bound |= is_number && !name.has_word("depth age") &&
                   name.has_word("max maximum limit top count size num last tail n");
      has_position |=
          name.has_word("offset skip pagination paging next continuation") ||
          name.is("before sinceid maxid endingbefore startkey lastid") ||
          (is_number && name.has_word("page start current") && !name.has_word("id per size time"));
      has_field_choice |=
          name.has_word(
              "fields field columns select projection verbosity verbose minimal compact "
              "concise brief jq jmespath sql") ||
          name.is("view detail details detaillevel properties attributes responseformat output");
    }
  });
  has_bound |= !limits.empty();
}

bool is_list(const catalog::Tool& tool) {
  static const RE2 opens_as_list(
      R"((?i)^\W*(lists? (all|every)\b|(get|return|retrieve|fetch)s? (all|a list of)\b|列出))");
  const auto words = identifier_words(tool.original_name);
  const auto verb = std::ranges::find_if(words, [](const std::string& word) {
    return is_one_of(word, {"list", "search", "get", "read", "describe"});
  });
  const bool says_so = (verb != words.end() && is_one_of(*verb, {"list", "search"})) ||
                       RE2::PartialMatch(catalog::description_of(tool), opens_as_list);
  return says_so && !is_one_of(words.empty() ? "" : words.back(), {"detail", "count"}) &&
         catalog::seems_to_read(tool) && !catalog::is_dispatcher(tool);
}

void check_width(Review& review, const catalog::Tool& tool, std::size_t fields) {
  if (const std::size_t limit = review.limit(rule::field_choice);
      fields > limit && !Controls(tool).has_field_choice) {
    review.report(
        rule::field_choice, tool.original_name,
        {fmt::format("Its records have {} fields, over the limit of {}, and a caller cannot choose.", fields,
                     limit),
         "Return only what identifies a record and what later calls need, or add a fields argument."});
  }
}

}  // namespace weir::lint
