#include "weir/catalog/schema/compact.hpp"

#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

std::string compacted(std::string_view schema) {
  return compact_schema(parsed(schema).root(),
                        [](std::string_view, json::Value inner) { return inner["description"].string(); });
}

std::string property(std::string_view schema) {
  return std::string(parsed(compacted(takes(fmt::format(R"({{"p":{}}})", schema))))["properties"]["p"].raw());
}

TEST(Compact, SpellsUnionsShortly) {
  EXPECT_EQ(property(R"({"anyOf":[{"type":"string"},{"type":"null"}],"default":null})"),
            R"({"type":"string"})");
  EXPECT_EQ(property(R"({"oneOf":[{"const":"a"},{"const":"b"}]})"), R"({"type":"string","enum":["a","b"]})");
  const std::string_view clearable = R"({"anyOf":[{"type":"string"},{"type":"null"}]})";
  EXPECT_EQ(property(clearable), clearable);
}

TEST(Compact, PutsKeywordsThatApisRefuseInWords) {
  EXPECT_EQ(
      property(
          R"({"type":"number","exclusiveMinimum":0,"maximum":9,"description":"Litres","x-mcp-header":"L"})"),
      R"({"type":"number","maximum":9,"description":"Litres; > 0"})");
}

TEST(Compact, FlattensAUnionAtTheRoot) {
  EXPECT_EQ(
      compacted(
          R"({"type":"object","allOf":[{"properties":{"shop":{"type":"string"}},"required":["shop"]}],"oneOf":[
                          {"properties":{"by":{"const":"id"},"id":{"type":"integer"}},"required":["by","id"]},
                          {"properties":{"by":{"const":"all"}},"required":["by"]}]})"),
      R"({"type":"object","properties":{"shop":{"type":"string"},"by":{"anyOf":[{"const":"id"},{"const":"all"}]},)"
      R"("id":{"type":"integer"}},"required":["shop"],"description":"Requires by=\"id\" + id, or by=\"all\""})");
}

TEST(Compact, InlinesReferencesUnlessTheyRecur) {
  const std::string once =
      compacted(R"({"properties":{"a":{"$ref":"#/$defs/A","description":"Mine"},"t":{"$ref":"#/$defs/Tree"}},
      "$defs":{"A":{"type":"string"},"Tree":{"items":{"$ref":"#/$defs/Tree"}}}})");
  EXPECT_EQ(
      once,
      R"({"type":"object","properties":{"a":{"type":"string","description":"Mine"},"t":{"$ref":"#/$defs/Tree1"}},)"
      R"("$defs":{"Tree1":{"items":{"$ref":"#/$defs/Tree1"}}}})");
  EXPECT_EQ(compacted(once), once);
}

TEST(Compact, DoesNotMultiplySharedDefinitions) {
  json::Object definitions;
  for (int i = 0; i < 60; ++i) {
    definitions.add(
        fmt::format("D{}", i),
        json::Raw{fmt::format(
            R"({{"properties":{{"l":{{"$ref":"#/$defs/D{0}"}},"r":{{"$ref":"#/$defs/D{0}"}}}}}})", i + 1)});
  }
  const std::string schema = json::Object().add("$ref", "#/$defs/D0").add("$defs", definitions).text();
  EXPECT_LT(compacted(schema).size(), 2 * schema.size());
}

TEST(Compact, DropsWhatIsSaidAlready) {
  EXPECT_EQ(property(R"({"anyOf":[{"type":"string"},{"type":"integer"},{"type":"null"}],"default":null})"),
            R"({"anyOf":[{"type":"string"},{"type":"integer"}]})");
  EXPECT_EQ(property(R"({"description":"e.g. 'oolong'","examples":["oolong"]})"),
            R"({"description":"e.g. 'oolong'"})");
}

TEST(Compact, PutsDependenciesInWords) {
  for (const std::string_view key : {"dependentRequired", "dependencies"}) {
    EXPECT_EQ(compacted(fmt::format(R"({{"type":"object","{}":{{"lid":["pot","size"]}}}})", key)),
              R"({"type":"object","description":"lid requires pot + size"})");
  }
}

}  // namespace
}  // namespace weir::catalog
