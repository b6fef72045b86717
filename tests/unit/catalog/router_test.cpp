#include <array>

#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

constexpr std::array all_modes = {Mode::full, Mode::lean, Mode::merged, Mode::search};

std::string paint() {
  return tool("paint", "Paints a wall. It is a joy to watch.",
              takes(R"({"hue":{"type":"string"},"coats":{"type":"integer"}})", R"(["hue"])"));
}

TEST(Router, KeepsDigitsOnEveryRoute) {
  const std::string numbers = R"("lot":9223372036854775783,"fee":2.50)";
  const std::string schema = takes(R"({"lot":{"type":"integer"},"fee":{"type":"number"}})");
  const Catalog catalog =
      wrapped({tool("get_lot", "G", schema), tool("find_lot", "F", schema)}, Mode::merged);
  const std::string expected = "shop/get_lot {" + numbers + '}';
  EXPECT_EQ(call(catalog, "get_lot", '{' + numbers + R"(,"wait_for_previous":true})"), expected);
  EXPECT_EQ(call(catalog, "lot_read", R"({"action":"get_lot",)" + numbers + '}'), expected);
  EXPECT_EQ(call(catalog, "call_risky", R"({"name":"get_lot","arguments":{)" + numbers + "}}"), expected);
  EXPECT_EQ(call(catalog, "call_risky",
                 json::Object().add("name", "get_lot").add("arguments", "{\n" + numbers + '}').text()),
            expected);
}

TEST(Router, ParsesOnlyWhatTheSchemaWantsAsAnObject) {
  const std::string schema =
      R"({"type":"object","properties":{"box":{"$ref":"#/$defs/Box"},"memo":{"type":"string"}},
                                 "$defs":{"Box":{"type":"object"}}})";
  for (const Mode mode : all_modes) {
    EXPECT_EQ(
        call(wrapped({tool("pack", "P", schema)}, mode), "pack", R"({"box":"{\"w\":3}","memo":"{\"w\":3}"})"),
        R"(shop/pack {"box":{"w":3},"memo":"{\"w\":3}"})");
  }
}

TEST(Router, AnswersBadArgumentsWithTheOriginalDefinition) {
  const Catalog catalog = wrapped({paint()}, Mode::search);
  const std::string refusal = call(catalog, "call_risky", R"({"name":"paint","arguments":{"coats":"two"}})");
  EXPECT_EQ(
      first_line(refusal),
      R"(Error: paint was not run: `hue` is required; `coats` must be of type "integer". Its definition:)");
  EXPECT_TRUE(contains(refusal, "It is a joy to watch.") && contains(refusal, R"("required":["hue"])"));
  const auto fault = [&catalog](std::string_view arguments) {
    return first_line(call(catalog, "call_risky", arguments));
  };
  EXPECT_TRUE(contains(fault(R"({"name":"paint"})"), "`hue` is required"));
  EXPECT_TRUE(contains(fault(R"({"name":"paint","hue":"red"})"), "`hue` belongs inside `arguments`"));
  EXPECT_TRUE(contains(fault(R"({"name":"paint","arguments":"{hue"})"), "`arguments` is not valid JSON"));
  EXPECT_TRUE(contains(fault(R"({"name":"paint","arguments":[1]})"), "`arguments` must be an object"));
  EXPECT_TRUE(contains(fault("{}"), "`name` is required"));
}

TEST(Router, LeavesTheCheckToTheServerInFullMode) {
  EXPECT_EQ(call(wrapped({paint()}, Mode::full), "paint"), "shop/paint {}");
  EXPECT_TRUE(call(wrapped({paint()}, Mode::lean), "paint").starts_with("Error"));
  EXPECT_FALSE(std::get<Forward>(wrapped({tool("ring")}, Mode::lean).route("ring", {})).arguments.root());
}

TEST(Router, KeepsWaitForPreviousForAToolThatDeclaresIt) {
  const Catalog catalog = wrapped({tool("queue", "Q", takes(R"({"wait_for_previous":{"type":"boolean"}})"))});
  EXPECT_EQ(call(catalog, "queue", R"({"wait_for_previous":true})"),
            R"(shop/queue {"wait_for_previous":true})");
}

TEST(Router, RunsAToolOnlyThroughACallToolOfItsRiskOrWorse) {
  const Catalog catalog = wrapped({tool("peek", "P", no_parameters, read_only),
                                   tool("add", "A", no_parameters, non_destructive), tool("shred")},
                                  Mode::search);
  const auto runnable = [&catalog](std::string_view via) {
    Strings names = {"peek", "add", "shred"};
    std::erase_if(names, [&](const std::string& name) {
      return !call(catalog, via, json::Object().add("name", name).text()).starts_with("shop/");
    });
    return names;
  };
  EXPECT_EQ(runnable("call_read"), Strings{"peek"});
  EXPECT_EQ(runnable("call_write"), (Strings{"peek", "add"}));
  EXPECT_EQ(runnable("call_risky"), (Strings{"peek", "add", "shred"}));
  EXPECT_EQ(call(catalog, "call_read", R"({"name":"shred"})"),
            "Error: shred was not run, since it is not marked read-only. Run it through call_risky.");
}

TEST(Router, TreatsADeniedToolAsOneThatDoesNotExist) {
  const Strings others = {tool("get_ore"), tool("list_ore")};
  const std::vector<Source> with_it = {server("forge", {others[0], others[1], tool("find_ore_melt")})};
  const std::vector<Options> denials = {{.filter = {.deny = {"*melt"}}},
                                        {.filter = {.allow = {"forge_get_*", "list_ore"}}},
                                        {.server_filters = {{"forge", {.deny = {"find_ore_melt"}}}}},
                                        {.toolset = {"*_ore"}}};
  for (Options options : denials) {
    for (const Mode mode : all_modes) {
      options.mode = mode;
      options.overrides = {{.tool = "*melt", .pinned = true}};
      const Catalog denying(with_it, options);
      const Catalog lacking({server("forge", others)}, {.mode = mode});
      EXPECT_EQ(denying.list(), lacking.list());
      for (const std::string name : {"forge_find_ore_melt", "find_ore_melt"}) {
        const std::string arguments = json::Object().add("name", name).add("action", name).text();
        for (const std::string& via : Strings{name, "call_risky", "find_tools", "forge_ore_read"}) {
          EXPECT_EQ(call(denying, via, arguments), call(lacking, via, arguments));
        }
      }
    }
  }
}

TEST(Router, GivesTheNearestNames) {
  const Catalog catalog({server("a", {tool("pour")}), server("b", {tool("pour"), tool("whisk")})}, {});
  EXPECT_EQ(call(catalog, "b_wisk"), "Unknown tool: b_wisk. Nearest: b_whisk.");
  EXPECT_EQ(call(catalog, "call_risky", R"({"name":"whisk"})"), "b/whisk {}");
  EXPECT_EQ(call(catalog, "call_risky", R"({"name":"pour"})"),
            "Error: several servers have this tool. Name one of: a_pour, b_pour");
}

TEST(Router, ReachesAToolThatCameAfterTheHostListed) {
  const Catalog later = wrapped({tool("pour"), tool("weigh", "Weighs flour.")}, Mode::search);
  const json::Document hit = parsed(first_line(call(later, "find_tools", R"({"query":"flour"})")));
  EXPECT_TRUE(listed(wrapped({tool("pour")}, Mode::search), hit["via"].string()).root());
  EXPECT_EQ(call(later, hit["via"].string(), json::Object().add("name", hit["name"]).text()),
            "shop/weigh {}");
}

TEST(Router, TakesOutWeirsOwnArguments) {
  const Catalog catalog = wrapped({tool("logs", "L", takes(R"({"sql":{"type":"string"}})"))}, Mode::full,
                                  {.overrides = {{.tool = "logs", .view_arguments = {true, true, true}}}});
  EXPECT_EQ(listed(catalog, "logs")["inputSchema"]["properties"].size(), 3);
  const auto direct =
      std::get<Forward>(catalog.route("logs", parsed(R"({"sql":"theirs","fields":"a, b","tail_lines":5})")));
  EXPECT_EQ(direct.arguments.root().raw(), R"({"sql":"theirs"})");
  EXPECT_EQ(direct.sql, "");
  EXPECT_EQ(direct.fields, (Strings{"a", "b"}));
  EXPECT_EQ(direct.tail_lines, 5);
  const auto indirect = std::get<Forward>(
      catalog.route("call_risky", parsed(R"({"name":"logs","sql":"ours","fields":["c"]})")));
  EXPECT_EQ(indirect.sql, "ours");
  EXPECT_EQ(indirect.fields, Strings{"c"});
  EXPECT_TRUE(
      contains(call(catalog, "logs", R"({"tail_lines":-1})"), "`tail_lines` must be a positive integer"));
}

TEST(Router, GivesTheServersParameterNames) {
  const Catalog catalog =
      wrapped({paint(), tool("open", "O", takes(R"({"path":{"type":"object","required":["door_id"]}})"))});
  EXPECT_EQ(*catalog.tools()[0].parameter_names, (Strings{"coats", "door_id", "hue", "path"}));
}

TEST(Apps, KeepTheirNamesAndHideTheirOwnTools) {
  const Source charts =
      server("charts", {tool("show_chart", "S", no_parameters,
                             R"({"_meta":{"ui":{"resourceUri":"ui://c"}},"outputSchema":{"type":"object"}})"),
                        tool("poll_chart", "P", no_parameters, R"({"_meta":{"ui":{"visibility":["app"]}}})"),
                        tool("get_chart")});
  const Catalog merged({charts}, {.mode = Mode::merged});
  EXPECT_EQ(listed_names(merged), (Strings{"charts_show_chart", "poll_chart", "charts_get_chart"}));
  EXPECT_TRUE(listed(merged, "charts_show_chart")["outputSchema"]);
  EXPECT_EQ(call(merged, "show_chart"), "charts/show_chart {}");
  EXPECT_EQ(call(merged, "poll_chart"), "charts/poll_chart {}");
  EXPECT_TRUE(std::get<Forward>(merged.route("show_chart", {})).stays_whole());
  EXPECT_FALSE(
      std::get<Forward>(merged.route("call_risky", parsed(R"({"name":"show_chart"})"))).stays_whole());

  const Catalog search({charts}, {.mode = Mode::search});
  EXPECT_FALSE(contains(
      search.list() + call(search, "find_tools") + call(search, "find_tools", R"({"name":"poll_chart"})"),
      "poll"));
  EXPECT_TRUE(call(search, "call_risky", R"({"name":"poll_chart"})").starts_with("Error: Unknown tool"));
  EXPECT_TRUE(
      listed(Catalog({charts}, {.mode = Mode::search, .overrides = {{.tool = "show_chart", .pinned = true}}}),
             "poll_chart")
          .root());
}

TEST(Phases, ListTheFirstAndHandOverTheOthers) {
  const Catalog catalog = wrapped({tool("survey"), paint()}, Mode::automatic,
                                  {.phases = {{.name = "plan", .tools = {"survey"}},
                                              {.name = "work", .tools = {"paint"}, .after = {"survey"}}}});
  EXPECT_EQ(listed_names(catalog),
            (Strings{"survey", "enter_phase", "call_read", "call_write", "call_risky", "find_tools"}));
  EXPECT_EQ(listed_names(catalog, 1)[0], "paint");

  const auto entered = std::get<Lines>(catalog.route("enter_phase", parsed(R"({"phase":"work"})")));
  EXPECT_EQ(entered.phase, 1);
  EXPECT_EQ(column(entered.text, "via"), (Strings{"", "call_risky"}));
  EXPECT_TRUE(contains(entered.text, R"("required":["hue"])"));
  EXPECT_EQ(catalog.after_success(catalog.tools()[0])->text, entered.text);
  EXPECT_FALSE(catalog.after_success(catalog.tools()[1]));
  EXPECT_EQ(call(catalog, "enter_phase", R"({"phase":"rest"})"), "Error: `phase` must be one of: plan, work");
}

}  // namespace
}  // namespace weir::catalog
