#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

json::Document terse(std::string_view description, std::string_view properties, Options options = {}) {
  return listed(wrapped({tool("boil", description, takes(properties))}, Mode::merged, std::move(options)),
                "boil");
}

std::string terse_parameter(std::string_view name, std::string_view type, std::string_view description) {
  const auto schema = json::Object().add("type", type).add("description", description);
  return terse("Boils.",
               json::Object().add(name, schema).text())["inputSchema"]["properties"][name]["description"]
      .string();
}

constexpr std::string_view advised =
    "Heats water very quickly, which guests enjoy. Use it before breakfast. Lids must be shut. It destroys "
    "eggs.";

TEST(Terse, KeepsHardRulesAndHarmButNotAdvice) {
  EXPECT_EQ(terse(advised, "{}")["description"].string(),
            "Heats water very quickly. Lids must be shut. It destroys eggs");
}

TEST(Terse, KeepsAWarningOfHarmAfterAnyNumberOfRules) {
  std::string text = "烧水。";
  for (int i = 0; i < 40; ++i) {
    text += fmt::format("第{}个壶盖必须盖好。", i);
  }
  const std::string kept = terse(text + "茶叶会永久丢失。", "{}")["description"].string();
  EXPECT_TRUE(kept.ends_with("茶叶会永久丢失"));
  EXPECT_LT(kept.size(), text.size() / 2);
}

TEST(Terse, KeepsAllTheConditionsOfARuleThatItKeeps) {
  const std::string text = fmt::format(
      "Boils.\nIt must be {}.\nUse turbo only when:\n- guests wait\n- `heat` is low", std::string(500, 'x'));
  EXPECT_EQ(terse(text, R"({"heat":{}})")["description"].string(),
            "Boils. Use turbo only when: guests wait; `heat` is low");
}

TEST(Terse, LeavesAPinnedToolLean) {
  EXPECT_TRUE(contains(
      terse(advised, "{}", {.overrides = {{.tool = "boil", .pinned = true}}})["description"].string(),
      "before breakfast"));
}

TEST(Terse, KeepsFormsRulesAndPolarity) {
  EXPECT_EQ(
      terse_parameter("spout", "string",
                      "Spout that cooks pour through at breakfast. If omitted, whichever is nearest serves."),
      "");
  for (const std::string_view text :
       {"Spout width in cubits", "Spout name or colour", "Spouts, comma separated",
        "Spout to leave out and ignore", "Must be polished", "壶嘴。可选值有：长、短"}) {
    EXPECT_EQ(terse_parameter("spout", "string", text), text);
  }
  EXPECT_EQ(terse_parameter("rusty_ones", "boolean", "exclude rusty ones"), "exclude rusty ones");
  EXPECT_EQ(terse_parameter("exclude_rusty", "boolean", "exclude rusty old iron kitchen pots"), "");
}

TEST(Terse, KeepsOnlyBoundsThatAValueMightCross) {
  EXPECT_EQ(
      terse("Boils.",
            R"({"id":{"minimum":1},"page":{"minimum":1},"heat":{"minimum":40,"maximum":99},)"
            R"("note":{"minLength":1,"maxLength":4000},"tag":{"maxLength":16}})")["inputSchema"]["properties"]
          .raw(),
      R"({"id":{},"page":{"minimum":1},"heat":{"minimum":40,"maximum":99},"note":{},"tag":{"maxLength":16}})");
}

constexpr std::string_view cups =
    R"({"cups":{"type":"array","items":{"type":"object","required":["tea"],"properties":{"tea":{"type":"string"},)"
    R"("size":{"type":"string","enum":["s","l"]},"sugar":{"type":"integer","maximum":3,"description":"In lumps"},)"
    R"("tags":{"type":"array","items":{"type":["string","null"]}},"lid":{"type":"object","properties":{"on":{}}}}}}})";

TEST(Terse, WritesNestedMembersAsASignatureAndStillChecksThem) {
  EXPECT_EQ(
      terse("Boils.", cups)["inputSchema"]["properties"]["cups"].raw(),
      R"({"type":"array","items":{"type":"object","additionalProperties":true},"description":)"
      R"("{tea,size?:'s'|'l',sugar?:integer (maximum 3; In lumps),tags?:(string|null)[],lid?:{on?:any}}[]"})");
  const Catalog catalog = wrapped({tool("boil", "Boils.", takes(cups))}, Mode::merged);
  EXPECT_TRUE(contains(call(catalog, "boil", R"({"cups":[{"size":"s"}]})"), "is required"));
}

TEST(Terse, KeepsMembersInTheSchemaWhereAHostWouldDropASignature) {
  const auto rule = json::Object().add("description", "Must be " + std::string(5000, 'x'));
  const json::Document boil = terse("Boils.", json::Object(parsed(cups).root()).add("rule", rule).text());
  EXPECT_TRUE(boil["inputSchema"]["properties"]["cups"]["items"]["properties"]["tea"]);
}

TEST(Terse, KeepsUnitsValuesAndDefaultsThatOnlyProseGives) {
  for (const std::string_view text : {"Spout width in cubits, for old pots", "Spout width (1-9)",
                                      "Spout code of pots (tin, clay, glass)"}) {
    EXPECT_EQ(terse_parameter("spout_width", "string", text), text.ends_with("9)") ? "1-9" : text);
  }
  for (const std::string_view text : {"Known spouts: long, short, bent", "Long - 长嘴；Short - 短嘴",
                                      "Zero means no spout", "Default: /pantry/top-shelf/left/spout.tin"}) {
    EXPECT_EQ(terse_parameter("spout", "string", fmt::format("Spout. {}", text)), text);
  }
}

TEST(Terse, GivesRulesRoomBeforeMentionsOfOtherTools) {
  const std::string text =
      fmt::format("Boils. For {}, try simmer_gently. Lids must be shut.", std::string(370, 'x'));
  const Catalog catalog = wrapped({tool("boil", text), tool("simmer_gently")}, Mode::merged);
  EXPECT_EQ(listed(catalog, "boil")["description"].string(), "Boils. Lids must be shut");
}

}  // namespace
}  // namespace weir::catalog
