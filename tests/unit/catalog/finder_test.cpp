#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::catalog {
namespace {

TEST(Finder, PutsAnExactNameFirstWithEnoughToCallIt) {
  const Catalog catalog(many_servers(3), {.mode = Mode::search});
  for (const Tool& each : catalog.tools()) {
    const json::Document hit =
        parsed(first_line(call(catalog, "find_tools", json::Object().add("query", each.name).text())));
    EXPECT_EQ(hit["name"].string(), each.name);
    EXPECT_EQ(hit["inputSchema"]["required"].raw(), R"(["pantry"])");
    EXPECT_EQ(call(catalog, hit["via"].string(),
                   json::Object().add("name", hit["name"]).add("arguments", R"({"pantry":"p"})").text()),
              each.server + '/' + each.original_name + R"( {"pantry":"p"})");
  }
}

TEST(Finder, ListsEverythingWhenNothingMatches) {
  auto sources = many_servers(2);
  sources.push_back({.server = "down", .failure = "It hung."});
  const Catalog catalog(sources, {.mode = Mode::search});
  const std::string all = call(catalog, "find_tools");
  EXPECT_EQ(first_line(all), R"({"server":"down","unavailable":"It hung."})");
  EXPECT_EQ(column(all, "name").size(), 51);
  EXPECT_EQ(call(catalog, "find_tools", R"({"query":"xqzzy"})"), all);
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"name":"store1"})"), "name").size(), 25);
  EXPECT_TRUE(contains(catalog.list(), "down (unavailable)"));
}

TEST(Finder, StaysShortWhenSchemasAreHuge) {
  json::Object properties;
  for (int i = 0; i < 400; ++i) {
    properties.add(fmt::format("knob_{}", i),
                   json::Object()
                       .add("type", "integer")
                       .add("description", fmt::format("Turns dial {} by so many degrees.", i)));
  }
  Strings tools;
  for (int i = 0; i < 10; ++i) {
    tools.push_back(
        tool(fmt::format("tune_radio_{}", i), "Tunes a radio.", takes(properties.text(), R"(["knob_399"])")));
  }
  const Catalog catalog = wrapped(tools, Mode::search);
  const std::string answer = call(catalog, "find_tools", R"({"query":"tune radio"})");
  const json::Document hit = parsed(first_line(answer));
  EXPECT_LT(tokens::count(answer), 950);
  EXPECT_GE(column(answer, "name").size(), 5);
  EXPECT_TRUE(contains(hit["description"].string(), "Partial: find_tools"));
  EXPECT_TRUE(
      hit["inputSchema"]["properties"]["knob_399"]["description"].is("Turns dial 399 by so many degrees"));
  EXPECT_TRUE(contains(call(catalog, "find_tools", R"({"name":"tune_radio_3"})"), properties.text()));
}

TEST(Finder, GivesBackWhatLeanAndMergedCut) {
  const Catalog lean(many_servers(1), {.mode = Mode::lean});
  EXPECT_FALSE(contains(lean.list(), "favourite of cooks"));
  const std::string original = call(lean, "find_tools", R"({"name":"store0_get_whisk"})");
  EXPECT_TRUE(listed(lean, "find_tools").root() && contains(original, "favourite of cooks"));
  EXPECT_EQ(column(original, "via"), Strings{"store0_get_whisk"});

  const Catalog merged(many_servers(1), {.mode = Mode::merged});
  const json::Document hit = parsed(call(merged, "find_tools", R"({"name":"get_whisk"})"));
  EXPECT_EQ(call(merged, hit["via"].string(),
                 json::Object().add("action", hit["action"]).add("pantry", "p").text()),
            R"(store0/get_whisk {"pantry":"p"})");
  EXPECT_EQ(
      column(call(merged, "find_tools", json::Object().add("name", hit["via"]).text()), "action").size(),
      listed(merged, hit["via"].string())["inputSchema"]["properties"]["action"]["enum"].size());
}

TEST(Finder, SearchesTheUsersDescriptionsToo) {
  const Catalog catalog = wrapped({tool("aa"), tool("bb")}, Mode::search,
                                  {.overrides = {{.tool = "bb", .description = "Feeds the llama"}}});
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"query":"llama"})"), "name"), Strings{"bb"});
}

TEST(FindTools, KnowsTheJargonForSavingAndForReviews) {
  const Catalog catalog =
      wrapped({tool("count_rows"), tool("upsert_rows"), tool("get_request"), tool("get_change_request")},
              Mode::search);
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"query":"store rows"})"), "name").at(0), "upsert_rows");
  EXPECT_EQ(column(call(catalog, "find_tools", R"({"query":"get MR"})"), "name").at(0), "get_change_request");
}

}  // namespace
}  // namespace weir::catalog
