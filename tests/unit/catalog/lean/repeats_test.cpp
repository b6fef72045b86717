#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

std::string with_key(std::string_view name, const json::Object& schema) {
  return tool(name, "X", takes(json::Object().add("key", schema).text()));
}

std::string key_of(const Catalog& catalog, std::string_view name) {
  return std::string(listed(catalog, name)["inputSchema"]["properties"]["key"].raw());
}

TEST(Repeats, NameTheToolThatHasALongRuleButRepeatAWarningOfHarm) {
  const auto rule = json::Object().add("description", "Must be polished by hand on both sides");
  const auto harm = json::Object().add("description", "Turning it permanently jams every door");
  const Catalog catalog = wrapped(
      {with_key("a", rule), with_key("b", rule), with_key("c", harm), with_key("d", harm)}, Mode::lean);
  EXPECT_EQ(key_of(catalog, "a"), rule.text());
  EXPECT_EQ(key_of(catalog, "b"), R"({"description":"As in a"})");
  EXPECT_EQ(key_of(catalog, "d"), harm.text());
}

TEST(Repeats, SayWhichFormHoldsOnceToolsHaveDisagreed) {
  const auto in = [](std::string_view unit) {
    return json::Object().add("description", fmt::format("Delay in {}", unit));
  };
  const Catalog catalog = wrapped({with_key("a", in("hours")), with_key("b", in("hours")),
                                   with_key("c", in("seconds")), with_key("d", in("seconds"))},
                                  Mode::lean);
  EXPECT_EQ(key_of(catalog, "b"), "{}");
  EXPECT_EQ(key_of(catalog, "d"), R"({"description":"As in c"})");
}

TEST(Repeats, ListALargeSchemaOnceAndStillCheckIt) {
  Strings notes;
  for (int i = 0; i < 30; ++i) {
    notes.push_back(fmt::format("note{}", i));
  }
  const auto choice = json::Object().add("type", "string").add("enum", notes);
  notes.pop_back();
  const auto other = json::Object().add("type", "string").add("enum", notes);
  const Catalog catalog =
      wrapped({with_key("a", choice), with_key("b", choice), with_key("c", other)}, Mode::lean);
  EXPECT_EQ(key_of(catalog, "b"), R"({"type":"string","description":"As in a"})");
  EXPECT_EQ(key_of(catalog, "c"), other.text());
  EXPECT_TRUE(contains(call(catalog, "b", R"({"key":"flat"})"), "must be one of"));
}

TEST(Repeats, SayARuleOfMostToolsOnceUnlessItWarnsOfHarm) {
  const auto last_description = [](std::string_view refrain, std::string_view name) {
    Strings tools;
    for (const std::string_view verb : {"Count", "Wipe", "Stack"}) {
      tools.push_back(tool(verb, fmt::format("{} jars. {}.", verb, refrain)));
    }
    return listed(wrapped(tools, Mode::lean), name)["description"].string();
  };
  EXPECT_EQ(last_description("Only works indoors", "Count"),
            "Count jars. Only works indoors (holds for most tools here)");
  EXPECT_EQ(last_description("Only works indoors", "Stack"), "Stack jars");
  EXPECT_EQ(last_description("Each call is billed", "Stack"), "Stack jars. Each call is billed");
}

TEST(Repeats, TakeAnyClosingUnitForAForm) {
  const auto in = [](std::string_view unit) {
    return json::Object().add("description", fmt::format("Key in {}", unit));
  };
  const Catalog catalog = wrapped(
      {with_key("a", in("ells")), with_key("b", in("cubits")), with_key("c", in("cubits"))}, Mode::lean);
  EXPECT_EQ(key_of(catalog, "c"), in("cubits").text());
}

}  // namespace
}  // namespace weir::catalog
