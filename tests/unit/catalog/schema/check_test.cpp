#include "weir/catalog/schema/check.hpp"

#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

std::string faults(std::string_view property, std::string_view value) {
  return join(find_faults(parsed(takes(fmt::format(R"({{"p":{}}})", property))).root(),
                          parsed(fmt::format(R"({{"p":{}}})", value)).root()),
              "; ");
}

TEST(Check, NamesEachFaultByItsPath) {
  EXPECT_EQ(faults(R"({"type":"integer"})", "1.5"), R"(`p` must be of type "integer")");
  EXPECT_EQ(faults(R"({"enum":["a",1]})", R"("b")"), R"(`p` must be one of ["a",1])");
  EXPECT_EQ(faults(R"({"items":{"required":["k"]}})", R"([{"k":1},{}])"), "`p[1].k` is required");
  EXPECT_EQ(faults(R"({"allOf":[{"const":true}]})", "false"), "`p` must be true");
  EXPECT_EQ(faults(R"({"anyOf":[{"type":"null"},{"type":"string"}]})", "1"),
            "`p` must match one of the alternatives in the schema");
}

TEST(Check, NeverRefusesWhatTheSchemaAllows) {
  const std::vector<std::pair<std::string_view, std::string_view>> allowed = {
      {R"({"type":"integer"})", "1.0"},
      {R"({"type":"integer"})", "1e3"},
      {R"({"type":"integer"})", "123456789012345678901234567890"},
      {R"({"type":["string","null"]})", "null"},
      {R"({"type":"string","nullable":true})", "null"},
      {R"({"type":"str"})", "1"},
      {R"({"enum":[1,"é"]})", "1.0"},
      {R"({"enum":[1,"é"]})", R"("\u00e9")"},
      {R"({"const":{"a":1,"b":2}})", R"({"b":2,"a":1})"},
      {R"({"required":["k"]})", R"("no object")"},
      {R"({"required":["k"],"properties":{"k":{"default":1}}})", "{}"},
      {R"({"prefixItems":[{"type":"string"}],"items":{"type":"number"}})", R"(["a",1])"},
      {R"({"items":[{"type":"string"}]})", R"(["a",1])"},
      {R"({"$ref":"#/nowhere","type":"string"})", "1"},
      {R"({"anyOf":[{"$ref":"#/properties/p"},{"$ref":"#/properties/p"}]})", "1"},
      {"true", "1"}};
  for (const auto& [property, value] : allowed) {
    EXPECT_EQ(faults(property, value), "") << property << ' ' << value;
  }
}

TEST(Check, ParsesStringsAtAnyDepthButOnlyWhereNoStringIsAllowed) {
  const json::Document schema = parsed(takes(R"({
      "rows":{"type":"array","items":{"anyOf":[{"type":"object"},{"type":"null"}]}},
      "either":{"type":["object","string"]},"any":{},"count":{"type":"integer"}})"));
  const json::Document arguments =
      parsed(R"({"rows":"[\"{\\\"n\\\":1.10}\"]","either":"{}","any":"[]","count":"[1]","other":"{}"})");
  EXPECT_EQ(parse_stringified(schema.root(), arguments).root().raw(),
            R"({"rows":[{"n":1.10}],"either":"{}","any":"[]","count":"[1]","other":"{}"})");
}

TEST(Check, TrustsADefaultOverTheTypeThatItContradicts) {
  EXPECT_EQ(faults(R"({"type":"string","default":200})", "50"), "");
  EXPECT_EQ(faults(R"({"type":"array","default":null})", "null"), "");
  EXPECT_EQ(faults(R"({"type":"integer","default":2})", "1.5"), R"(`p` must be of type "integer")");
}

}  // namespace
}  // namespace weir::catalog
