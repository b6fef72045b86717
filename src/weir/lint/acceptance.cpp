// Names, schemas and annotations, as hosts take them.
#include <algorithm>
#include <set>

#include "weir/base/text.hpp"
#include "weir/catalog/definition.hpp"
#include "weir/catalog/names.hpp"
#include "weir/catalog/schema/structure.hpp"
#include "weir/lint/known.hpp"
#include "weir/lint/review.hpp"
#include "weir/lint/walk.hpp"

namespace weir::lint {
namespace {

using catalog::Tool;

bool has_plain_characters(std::string_view name) {
  return std::ranges::all_of(name, [](const char& c) { return catalog::is_legal_name({&c, 1}); });
}

/// These are not in the inventory.
void check_missing_and_repeated_names(Review& review) {
  std::set<std::string> seen;
  std::size_t position = 0;
  for (const json::Value definition : review.subject().source.tools.root()) {
    const std::string name = definition["name"].string();
    ++position;
    if (name.empty()) {
      review.report(rule::invalid_name, "",
                    {fmt::format("Tool {} of the list has no name.", position), "Give it one.", "absent"});
    } else if (!seen.insert(name).second) {
      review.report(rule::invalid_name, name,
                    {"Two tools have this name.", "Rename or remove one.", "repeated"});
    }
  }
}

void check_names(Review& review) {
  std::map<std::string, std::string> by_host_spelling;
  const std::size_t limit = review.limit(rule::invalid_name);
  for (const Tool* tool : review.tools()) {
    const std::string& name = tool->original_name;
    std::string plain = name;
    std::ranges::replace_if(plain, [](char c) { return !is_alnum(c); }, '_');
    if (!has_plain_characters(name)) {
      review.report(rule::invalid_name, name,
                    {"Model APIs refuse a character of this name, so hosts rewrite it or fail.",
                     "Use only A-Z, a-z, 0-9, _ and -.", "characters"});
    } else if (const auto [other, is_new] = by_host_spelling.try_emplace(plain, name); !is_new) {
      review.report(
          rule::invalid_name, name,
          {fmt::format("Codex turns - into _, which gives this tool and {} one name.", other->second),
           "Rename one.", "collision"});
    }
    if (name.size() > limit) {
      review.report(rule::invalid_name, name,
                    {fmt::format("The name has {} characters, over the limit of {}.", name.size(), limit),
                     "Shorten it, and leave room for the prefix that hosts add.", "length"});
    }
  }
}

class SchemaCheck {
public:
  SchemaCheck(Review& review, const Tool& tool) : review_(review), tool_(tool) {}

  void run() {
    check_members(tool_.definition.root(), "");
    check_members(tool_.definition["annotations"], "annotations.");
    const json::Value root = tool_.definition["inputSchema"];
    if (!root["type"].is("object")) {
      report("inputSchema", "is not a schema of type object, so clients refuse the whole list",
             R"(Give it "type": "object", even if the tool takes nothing.)");
    }
    for (const std::string keyword : {"oneOf", "anyOf", "allOf", "enum", "not"}) {
      if (root[keyword]) {
        report("inputSchema." + keyword, "is at the top level, where model APIs refuse it and hosts drop it",
               "List all the properties in one object, and check their combination in the server.");
      }
    }
    for (const json::Value property : root["properties"].is_object() ? root["properties"] : json::Value()) {
      if (!catalog::is_legal_parameter(property.key())) {
        report("inputSchema.properties." + property.key(), "has a name for which Claude Code drops the tool",
               "Use at most 64 of A-Z, a-z, 0-9, _, . and -.");
      }
    }
    if (root.is_object()) {
      for_each_schema(root, "inputSchema",
                      [&](json::Value schema, const std::string& path) { check_schema(root, schema, path); });
    }
  }

private:
  void report(const std::string& path, std::string_view problem, std::string fix) {
    review_.report(rule::invalid_schema, tool_.original_name,
                   {fmt::format("{} {}.", path, problem), std::move(fix), path});
  }

  void check_members(json::Value object, const std::string& path) {
    for (const json::Value member : object.is_object() ? object : json::Value()) {
      if (!catalog::is_well_typed(member)) {
        report(path + member.key(), "has the wrong type, so clients refuse the whole list",
               "Give it the type that MCP specifies, or leave it out.");
      }
    }
  }

  void check_schema(json::Value root, json::Value schema, const std::string& path) {
    constexpr std::string_view refusal = "is not valid JSON Schema, so VS Code refuses the tool";
    if (!schema.is_object()) {
      if (schema.kind() != json::Kind::boolean) {
        report(path, refusal, R"(Make it a schema, such as {"type": "string"}.)");
      }
      return;
    }
    if (catalog::has_type(schema, "array") && !schema["items"]) {
      report(path, "is an array without items, which VS Code refuses and Codex takes for strings",
             R"(Add "items" with the elements' schema.)");
    }
    // A reference to an anchor or an id cannot be followed here.
    if (const json::Value reference = schema["$ref"];
        reference && !catalog::resolve(root, reference) && !catalog::has_anchors(root)) {
      report(path + ".$ref", "points to nothing in this schema, which Gemini's API refuses",
             "Put what it means in its place, or under $defs.");
    }
    for (const json::Value keyword : schema) {
      if (const std::string_view wanted = catalog::what_keyword_lacks(keyword); !wanted.empty()) {
        report(path + '.' + keyword.key(), refusal, fmt::format("Make it {}, or leave it out.", wanted));
      }
    }
  }

  Review& review_;
  const Tool& tool_;
};

void check_annotations(Review& review, const Tool& tool) {
  const json::Value annotations = tool.definition["annotations"];
  if (!annotations["readOnlyHint"] && !annotations["destructiveHint"]) {
    review.report(rule::missing_annotations, tool.original_name,
                  {"It does not say whether it changes anything, so hosts treat it as destructive.",
                   "Set annotations.readOnlyHint, and destructiveHint too if it writes."});
  }
}

}  // namespace

void check_acceptance(Review& review) {
  check_missing_and_repeated_names(review);
  check_names(review);
  for (const Tool& tool : review.inventory().tools()) {
    SchemaCheck(review, tool).run();
  }
  for (const Tool* tool : review.tools()) {
    check_annotations(review, *tool);
  }
}

}  // namespace weir::lint
