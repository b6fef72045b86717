#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

std::string by_id() {
  return takes(R"({"id":{"type":"string"}})", R"(["id"])");
}

Strings actions_of(const Catalog& catalog, std::string_view family) {
  Strings actions;
  const json::Document definition = listed(catalog, family);
  for (const json::Value action : definition["inputSchema"]["properties"]["action"]["enum"]) {
    actions.push_back(action.string());
  }
  return actions;
}

Options with_family(Globs tools) {
  return {.families = {{.name = "cups", .description = "All about cups.", .tools = std::move(tools)}}};
}

TEST(Merged, KeepsDeletesAndWritesApartFromReadsEvenIfUnmarked) {
  const Catalog catalog =
      wrapped({tool("jar_get"), tool("jar_list"), tool("jar_delete"), tool("jar_remove_lid"),
               tool("jar_create"), tool("jar_get_or_create"), tool("jar_run_script")},
              Mode::merged);
  EXPECT_EQ(listed_names(catalog), (Strings{"jar_read", "jar_delete", "jar_remove_lid", "jar_create_2",
                                            "jar_run_script", "find_tools"}));
  EXPECT_EQ(actions_of(catalog, "jar_read"), (Strings{"jar_get", "jar_list"}));
  EXPECT_TRUE(listed(catalog, "jar_read")["annotations"]["destructiveHint"].is_true());
}

TEST(Merged, KeepsFamiliesSmallAndOfOneRiskClass) {
  const Catalog catalog(many_servers(1), {.mode = Mode::merged});
  std::size_t reached = 0;
  for (const std::string& name : listed_names(catalog)) {
    const Strings actions = actions_of(catalog, name);
    EXPECT_LE(actions.size(), 8);
    for (const std::string& action : actions) {
      const auto forward = std::get<Forward>(
          catalog.route(name, json::Object().add("action", action).add("pantry", "p").document()));
      EXPECT_EQ(forward.tool->original_name, action);
      EXPECT_EQ(listed(catalog, name)["annotations"]["readOnlyHint"].is_true(),
                forward.tool->risk == Risk::read);
      ++reached;
    }
  }
  EXPECT_GT(reached, 20);
}

TEST(Merged, IsFlatAndChecksEachAction) {
  const Catalog catalog = wrapped(
      {tool(
           "cup_get", "Get a cup.",
           R"({"type":"object","properties":{"id":{"type":"string"}},"required":["id"],"additionalProperties":false})"),
       tool("cup_find", "Finds cups by their motto.",
            takes(R"({"word":{"type":"string"},"limit":{"type":"integer"}})", R"(["word"])"))},
      Mode::merged);
  const json::Document family = listed(catalog, "cup_read");
  EXPECT_EQ(family["description"].string(), "cup_get(id)\ncup_find(word,limit?): Finds cups by their motto");
  EXPECT_EQ(
      family["inputSchema"].raw(),
      R"({"type":"object","properties":{"action":{"type":"string","enum":["cup_get","cup_find"]},"id":{"type":"string"},)"
      R"("word":{"type":"string"},"limit":{"type":"integer"}},"required":["action"]})");
  EXPECT_EQ(call(catalog, "cup_read", R"({"action":"cup_get","id":"7","word":null})"),
            R"(shop/cup_get {"id":"7"})");
  EXPECT_TRUE(contains(call(catalog, "cup_read", R"({"action":"cup_find","id":"7"})"), "`word` is required"));
  EXPECT_TRUE(contains(call(catalog, "cup_read", R"({"action":"cup_get","id":"7","limit":1})"),
                       "`limit` belongs to another action"));
  EXPECT_EQ(call(catalog, "cup_read", R"({"id":"7"})"), "Error: `action` must be one of: cup_get, cup_find");
}

TEST(Merged, SaysWhichActionEachMeaningOfAParameterIsFor) {
  const Catalog catalog = wrapped(
      {tool(
           "cup_get", "G",
           takes(
               R"({"id":{"type":"integer"},"sort":{"type":"string","enum":["age"]},"key":{"type":"string","description":"Maker's stamp"}})")),
       tool(
           "cup_find", "F",
           takes(
               R"({"id":{"type":"string"},"sort":{"type":"string","enum":["size"]},"key":{"type":"string","description":"Shelf label"}})"))},
      Mode::merged, with_family({"cup_*"}));
  const json::Document family = listed(catalog, "cups");
  const json::Value properties = family["inputSchema"]["properties"];
  EXPECT_EQ(
      properties["id"].raw(),
      R"({"anyOf":[{"type":"integer","description":"For get"},{"type":"string","description":"For find"}]})");
  EXPECT_EQ(properties["sort"].raw(),
            R"({"type":"string","enum":["age","size"],"description":"get: [age] | find: [size]"})");
  EXPECT_EQ(properties["key"]["description"].string(), "find: Shelf label | get: Maker's stamp");
  EXPECT_TRUE(contains(call(catalog, "cups", R"({"action":"cup_get","sort":"size"})"),
                       R"(`sort` must be one of ["age"])"));
}

TEST(Merged, SaysOnceWhatAllMeaningsOfAParameterShare) {
  const auto with = [](std::string_view name, std::string_view text) {
    return tool(name, "X", takes(json::Object().add("key", json::Object().add("description", text)).text()));
  };
  const Catalog catalog = wrapped(
      {with("cup_get", "Stamp of maker. Must be short."), with("cup_find", "Shelf label. Must be short.")},
      Mode::merged, with_family({"cup_*"}));
  EXPECT_EQ(listed(catalog, "cups")["inputSchema"]["properties"]["key"]["description"].string(),
            "Must be short. find: Shelf label | get: Stamp of maker");
}

TEST(Merged, NamesAFamilyAfterAsManyOfItsSubjectsAsFit) {
  Strings tools;
  for (const std::string_view noun : {"kettle", "saucepan", "colander", "teapot", "casserole", "ladle"}) {
    tools.push_back(tool(fmt::format("get_{}", noun), "G", by_id()));
  }
  EXPECT_EQ(listed_names(wrapped(tools, Mode::merged)).front(), "get_kettle_saucepan_colander_teapot_etc");
}

TEST(Merged, RenamesAMembersOwnActionOnlyInTheUsersFamily) {
  const Strings tools = {
      tool("cup_set", "S", takes(R"({"action":{"type":"string","enum":["fill"]}})", R"(["action"])")),
      tool("cup_put", "P", by_id())};
  EXPECT_EQ(listed_names(wrapped(tools, Mode::merged)), (Strings{"cup_set", "cup_put"}));
  const Catalog catalog = wrapped(tools, Mode::merged, with_family({"cup_*"}));
  EXPECT_TRUE(
      listed(catalog, "cups")["description"].string().starts_with("All about cups.\ncup_set(sub_action)"));
  EXPECT_EQ(call(catalog, "cups", R"({"action":"cup_set","sub_action":"fill"})"),
            R"(shop/cup_set {"action":"fill"})");
  EXPECT_TRUE(call(catalog, "cups", R"({"action":"cup_set"})")
                  .ends_with("In cups, its `action` is named `sub_action`."));
}

TEST(Merged, SplitsTheUsersFamilyByRiskAndNamesActionsAcrossServers) {
  const Strings tools = {tool("peek", "P", by_id(), read_only), tool("smash", "S", by_id())};
  Options options = with_family({"peek", "smash"});
  options.mode = Mode::merged;
  const Catalog catalog({server("a", tools), server("b", tools)}, options);
  EXPECT_EQ(actions_of(catalog, "cups_read"), (Strings{"a_peek", "b_peek"}));
  EXPECT_EQ(actions_of(catalog, "cups_risky"), (Strings{"a_smash", "b_smash"}));
  EXPECT_TRUE(call(catalog, "cups_read", R"({"action":"a_smash","id":"1"})").starts_with("Error"));
}

TEST(Merged, NeverWritesASchemaThatAHostWouldCut) {
  Strings tools;
  for (int i = 0; i < 6; ++i) {
    const auto rule = json::Object().add("description", "Must be " + std::string(1500, 'x'));
    tools.push_back(tool(fmt::format("cup_get_{}", i), "G",
                         takes(json::Object().add(fmt::format("p{}", i), rule).text())));
  }
  const Catalog catalog = wrapped(tools, Mode::merged, with_family({"*"}));
  ASSERT_EQ(catalog.warnings().size(), 1);
  EXPECT_TRUE(catalog.warnings()[0].starts_with("family cups is not used"));
  EXPECT_LT(listed_names(catalog).size(), 6);
  for (const std::string& name : listed_names(catalog)) {
    EXPECT_LT(listed(catalog, name)["inputSchema"].raw().size(), 5000);
  }
}

TEST(Merged, LeavesAloneWhatHostsTreatByName) {
  const Catalog catalog = wrapped(
      {tool("get_cup"), tool("get_mug"), tool("get_pot", "P", takes(R"({"$filter":{}})")),
       tool("get_jug", "J", no_parameters, R"({"_meta":{"anthropic/requiresUserInteraction":true}})")},
      Mode::merged, {.overrides = {{.tool = "get_cup", .pinned = true}}});
  EXPECT_EQ(listed_names(catalog), (Strings{"get_cup", "get_mug", "get_pot", "get_jug"}));
}

TEST(Merged, NeverPartsASentenceFromItsHeading) {
  const Catalog catalog = wrapped({tool("cup_get", "Pours.\nNever use for:\n- soup\n- tar", by_id()),
                                   tool("cup_find", "Seeks.\nMust be used for:\n- soup", by_id())},
                                  Mode::merged, with_family({"cup_*"}));
  EXPECT_EQ(listed(catalog, "cups")["description"].string(),
            "All about cups.\ncup_get(…): Pours. Never use for: soup; tar\ncup_find(…): Seeks. Must be used "
            "for: soup");
}

TEST(Merged, KeepsAUnitThatOneActionAdds) {
  const auto sized = [](std::string_view text) {
    return takes(json::Object().add("size", json::Object().add("description", text)).text());
  };
  const Catalog catalog =
      wrapped({tool("cup_get", "", sized("Rim width")), tool("cup_find", "", sized("Rim width in cubits"))},
              Mode::merged, with_family({"cup_*"}));
  EXPECT_EQ(listed(catalog, "cups")["inputSchema"]["properties"]["size"]["description"].string(),
            "get: Rim width | find: Rim width in cubits");
  EXPECT_EQ(listed(catalog, "cups")["description"].string(), "All about cups.");
}

}  // namespace
}  // namespace weir::catalog
