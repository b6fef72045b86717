#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

std::size_t cost(const Catalog& catalog) {
  json::Array shown;
  const json::Document list = parsed(catalog.list());
  for (const json::Value definition : list.root()) {
    shown.add(json::Object(definition).erase("annotations"));
  }
  return tokens::count(shown.text()) + tokens::count(catalog.instructions());
}

TEST(Listing, TakesTheMildestModeThatFits) {
  const auto sources = many_servers(2);
  std::size_t previous = std::string::npos;
  for (const Mode mode : {Mode::full, Mode::lean, Mode::merged}) {
    const std::size_t size = cost(Catalog(sources, {.mode = mode}));
    EXPECT_LT(size, previous);
    const Catalog catalog(sources, {.budget = size + 100});
    EXPECT_EQ(catalog.mode(), mode);
    EXPECT_LE(cost(catalog), size + 100);
    EXPECT_GT(Catalog(sources, {.budget = size - 100}).mode(), mode);
    previous = size;
  }
}

TEST(Listing, StopsAtLeanForOneServerAndAtFullForAHostThatSearches) {
  EXPECT_EQ(Catalog(many_servers(1), {.budget = 100, .single_server = true}).mode(), Mode::lean);
  EXPECT_EQ(Catalog(many_servers(20), {.host_searches = true}).mode(), Mode::full);
}

TEST(Listing, CountsExtraDefinitionsAndListsThemLast) {
  const std::size_t budget = cost(Catalog(many_servers(1), {.mode = Mode::full})) + 60;
  const std::string extra = tool("read_more", join(Strings(200, "word"), " "));
  const Catalog catalog(many_servers(1), {.budget = budget, .extra_definitions = {extra}});
  EXPECT_EQ(catalog.mode(), Mode::lean);
  EXPECT_TRUE(catalog.list().ends_with(extra + ']'));
}

TEST(Listing, StaysSmallHoweverManyToolsThereAre) {
  for (const std::size_t count : {12, 300}) {
    auto sources = many_servers(count);
    for (Source& source : sources) {
      source.instructions = join(Strings(100, "Mind the gap."), " ");
    }
    const Catalog catalog(sources, {});
    const std::string description = listed(catalog, "find_tools")["description"].string();
    EXPECT_EQ(catalog.mode(), Mode::search);
    EXPECT_LE(cost(catalog), 1500);
    EXPECT_LT(description.size(), 2048);
    EXPECT_TRUE(description.starts_with(fmt::format("Search {} more tools", 25 * count)));
    EXPECT_TRUE(contains(description, count == 12 ? "store9 (25): get_kettle" : "more servers"))
        << description;
  }
}

TEST(Listing, IsTheSameWhicheverServerStartsFirst) {
  auto sources = many_servers(3);
  for (const Mode mode : {Mode::full, Mode::lean, Mode::merged, Mode::search}) {
    const Catalog first(sources, {.mode = mode});
    call(first, "find_tools", R"({"query":"teapot"})");
    std::swap(sources.front(), sources.back());
    EXPECT_EQ(Catalog(sources, {.mode = mode}).list(), first.list());
  }
}

TEST(Listing, KeepsAnOutputSchemaOnlyForResultsThatStayWhole) {
  const std::string output = R"({"outputSchema":{"type":"object","required":["bins"]}})";
  const Catalog catalog =
      wrapped({tool("count", "C", no_parameters, output), tool("tally", "T", no_parameters, output)},
              Mode::full, {.overrides = {{.tool = "tally", .exempt = true}}});
  EXPECT_FALSE(listed(catalog, "count")["outputSchema"]);
  EXPECT_EQ(listed(catalog, "tally")["outputSchema"].raw(), R"({"type":"object","required":["bins"]})");
}

TEST(Listing, KeepsOtherMembersOfAToolUnderItsOwnName) {
  const std::string definition = tool(
      "pour", "Pours tea", no_parameters,
      R"({"title":"Pour","annotations":{"title":"P","x":1.50},"icons":[{"src":"a:b"}],"_meta":{"k":[1]},"future":true})");
  EXPECT_EQ(wrapped({definition}, Mode::full).list(), '[' + definition + ']');
  EXPECT_EQ(wrapped({definition}, Mode::lean).list(), '[' + definition + ']');
}

TEST(Listing, RepairsOrLeavesOutBrokenTools) {
  const Catalog catalog =
      wrapped({"7", R"({"name":"bare","description":null,"title":3,"annotations":{"readOnlyHint":"yes"}})",
               R"({"name":"odd","inputSchema":{"type":"string"},"icons":[1]})", tool("bare")});
  EXPECT_EQ(
      catalog.list(),
      R"([{"name":"bare","annotations":{},"inputSchema":{"type":"object"}},{"name":"odd","inputSchema":{"type":"object"}}])");
  EXPECT_EQ(catalog.warnings().size(), 3);
  EXPECT_EQ(call(catalog, "call_risky", R"({"name":"odd","arguments":{"a":1}})"), R"(shop/odd {"a":1})");
}

TEST(Listing, AppliesTheUsersOverrides) {
  const Catalog catalog =
      wrapped({tool("pour", "Long story."), tool("stir")}, Mode::search,
              {.overrides = {
                   {.tool = "pour", .description = "Mine. All **mine**.", .risk = Risk::read, .pinned = true},
                   {.tool = "stir", .server = "other", .pinned = true},
                   {.tool = "puor"}}});
  EXPECT_EQ(listed_names(catalog), (Strings{"pour", "call_read", "call_write", "call_risky", "find_tools"}));
  EXPECT_TRUE(listed(catalog, "pour")["description"].is("Mine. All **mine**."));
  EXPECT_TRUE(listed(catalog, "pour")["annotations"]["readOnlyHint"].is_true());
  EXPECT_EQ(call(catalog, "call_read", R"({"name":"pour"})"), "shop/pour {}");
  ASSERT_EQ(catalog.warnings().size(), 1);
  EXPECT_EQ(catalog.warnings()[0], R"(tool settings: "puor" matches no tool)");
}

TEST(Listing, AnnotatesEachCallToolAsItsWorstTool) {
  const Catalog catalog = wrapped(
      {tool("peek", "P", no_parameters, R"({"annotations":{"readOnlyHint":true,"openWorldHint":false}})"),
       tool("add", "A", no_parameters, non_destructive)},
      Mode::search);
  EXPECT_EQ(listed(catalog, "call_read")["annotations"].raw(),
            R"({"readOnlyHint":true,"destructiveHint":false,"idempotentHint":false,"openWorldHint":false})");
  EXPECT_EQ(listed(catalog, "call_write")["annotations"].raw(),
            R"({"readOnlyHint":false,"destructiveHint":false,"idempotentHint":false,"openWorldHint":true})");
  EXPECT_TRUE(listed(catalog, "call_risky")["annotations"]["destructiveHint"].is_true());
}

TEST(Listing, NarrowsToASelectionUnlessNothingMatches) {
  const Catalog catalog(many_servers(2), {.selected = {"store1_get_whisk"}});
  EXPECT_EQ(listed_names(catalog),
            (Strings{"store1_get_whisk", "call_read", "call_write", "call_risky", "find_tools"}));
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"query":"store0_get_ladle"})"), "via")[0], "call_read");
  EXPECT_EQ(listed_names(wrapped({tool("pour"), tool("stir")}, Mode::full,
                                 {.selected = {"none"}, .select_message = "xylophone"})),
            (Strings{"pour", "stir"}));
  const Catalog asked(many_servers(1), {.select_message = "create a teapot"});
  EXPECT_TRUE(listed(asked, "store0_create_teapot").root());
  EXPECT_FALSE(listed(asked, "store0_get_whisk").root());
}

TEST(Instructions, OfOneServerPassUntouched) {
  Source source = server("shop", {tool("pour")});
  source.instructions = "  Pour first.\n";
  EXPECT_EQ(Catalog({source}, {.single_server = true}).instructions(), source.instructions);
}

TEST(Instructions, NameFailuresFirstAndCanBeReadWhole) {
  Source terse = server("a", {tool("pour")});
  terse.instructions = "Pour first.";
  Source wordy = server("b", {tool("stir")});
  wordy.instructions = join(Strings(900, "Stir well."), " ") + " Then rest.";
  const Catalog catalog({wordy, terse, {.server = "c", .failure = "No such command."}}, {});
  const std::string& text = catalog.instructions();
  EXPECT_TRUE(
      text.starts_with("Server c is unavailable. No such command.\n\n[a] Pour first.\n\n[b] Stir well."));
  EXPECT_TRUE(contains(text, "Stir well.\n\nInstructions are shortened: find_tools"));
  EXPECT_LE(tokens::count(text), 1000);
  EXPECT_TRUE(listed(catalog, "find_tools").root());
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"name":"b"})"), "instructions")[0], wordy.instructions);
}

}  // namespace
}  // namespace weir::catalog
