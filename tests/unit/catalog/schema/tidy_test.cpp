#include "weir/catalog/schema/tidy.hpp"

#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

std::string tidied(std::string_view schema) {
  return tidy_schema(parsed(schema).root());
}

TEST(Tidy, DropsDeadWeightOnly) {
  EXPECT_EQ(
      tidied(
          R"({"$schema":"s","title":"PourArguments","type":"object","required":[],"additionalProperties":false,
                       "$defs":{"Unused":{}},"properties":{
                       "cup_id":{"title":"Cup Id","type":"integer","minimum":0,"maximum":9007199254740991,"x-mcp-header":"Cup"},
                       "title":{"title":"Label on the cup","default":{"$schema":"kept","title":"Title"}}}})"),
      R"({"type":"object","additionalProperties":false,"properties":{"cup_id":{"type":"integer","minimum":0,"x-mcp-header":"Cup"},)"
      R"("title":{"title":"Label on the cup","default":{"$schema":"kept","title":"Title"}}}})");
}

TEST(Tidy, KeepsDefinitionsThatAreReachedAndTheDialectThatReadsThem) {
  EXPECT_EQ(tidied(R"({"$schema":"s","type":"object","properties":{"a":{"$ref":"#/$defs/A%3CT%3E"}},
                       "$defs":{"A<T>":{"$ref":"#/$defs/B/items"},"B":{"items":{}},"C":{"$ref":"#/$defs/C"}}})"),
            R"({"$schema":"s","type":"object","properties":{"a":{"$ref":"#/$defs/A%3CT%3E"}},)"
            R"("$defs":{"A<T>":{"$ref":"#/$defs/B/items"},"B":{"items":{}}}})");
}

TEST(Tidy, RepairsWhatHostsRefuse) {
  EXPECT_EQ(
      tidied(
          R"({"properties":{"a":{"type":"array"},"b":{"$ref":"#/gone"},"c":{"type":"str","required":true},"d":true,
                       "e":{"enum":[],"anyOf":{},"description":5}},"required":["a","a",1]})"),
      R"({"properties":{"a":{"type":"array","items":{}},"b":{},"c":{},"d":{},"e":{}},"required":["a"],"type":"object"})");
  EXPECT_EQ(tidied(R"({"type":"object","properties":[]})"), R"({"type":"object"})");
  EXPECT_EQ(tidied("null"), R"({"type":"object"})");
}

TEST(Tidy, DropsATitleThatSplitsItsNameOtherwise) {
  EXPECT_EQ(tidied(R"({"type":"object","properties":{"over_2kg":{"title":"Over 2Kg"}}})"),
            R"({"type":"object","properties":{"over_2kg":{}}})");
}

}  // namespace
}  // namespace weir::catalog
