#include "weir/catalog/names.hpp"

#include <set>

#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

TEST(Names, CarryTheServerUnlessItIsTheOnlyOne) {
  EXPECT_EQ(exposed_name("git", "show-log", {}), "git_show-log");
  EXPECT_EQ(exposed_name("my git", "log.show", {}), "my_git_log_show");
  EXPECT_EQ(exposed_name("git", "log.show", {.single_server = true}), "log_show");
}

TEST(Names, OfASingleServerNeverChangeIfLegal) {
  const std::string name(64, 'n');
  EXPECT_EQ(exposed_name("git", name, {.single_server = true, .longest_name = 40}), name);
  EXPECT_EQ(listed_names(wrapped({tool("a.b"), tool("a_b")}))[1], "a_b");
}

TEST(Names, AreKeptWhateverTheyAreForTheHostsRules) {
  for (const std::string& name : Strings{"files.delete", "删除", std::string(70, 'x')}) {
    EXPECT_EQ(exposed_name("git", name, {.single_server = true, .keeps_names = true}), name);
  }
}

TEST(Names, AreLegalUniqueAndRouteBack) {
  const Strings originals = {
      "find", "a.b", "a_b", "a b", "查询", "删除", std::string(70, 'x') + "1", std::string(70, 'x') + "2"};
  Strings tools;
  for (const std::string& name : originals) {
    tools.push_back(tool(name));
  }
  const Catalog catalog({server("one", tools), server("two", tools), server("三", tools)},
                        {.mode = Mode::full, .longest_name = 40});
  const Strings names = listed_names(catalog);
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), 3 * originals.size());
  for (const Tool& each : catalog.tools()) {
    EXPECT_TRUE(is_legal_name(each.name) && each.name.size() <= 40) << each.name;
    EXPECT_EQ(call(catalog, each.name), each.server + '/' + each.original_name + " {}");
  }
}

TEST(Names, DoNotPassToAnotherServerWhileTheirsIsDown) {
  const Source a = server("a", {tool("b_c")});
  const Catalog both({a, server("a_b", {tool("c")})}, {});
  const Catalog one({a, {.server = "a_b", .failure = "It exited."}}, {});
  EXPECT_EQ(call(both, "a_b_c"), "a_b/c {}");
  EXPECT_EQ(listed_names(one)[0], listed_names(both)[0]);
  EXPECT_TRUE(call(one, "a_b_c").ends_with("Server a_b is unavailable. It exited."));
}

TEST(Names, OfWeirsToolsGiveWayToAServers) {
  const Catalog catalog = wrapped({tool("find_tools")}, Mode::search);
  EXPECT_EQ(listed_names(catalog),
            (Strings{"weir_call_read", "weir_call_write", "weir_call_risky", "weir_find_tools"}));
  EXPECT_EQ(call(catalog, "find_tools"), "shop/find_tools {}");
}

TEST(Names, OfExtraDefinitionsAreReserved) {
  const Catalog catalog =
      wrapped({tool("read_result")}, Mode::full, {.extra_definitions = {tool("read_result")}});
  const Strings names = listed_names(catalog);
  EXPECT_EQ(names[1], "read_result");
  EXPECT_EQ(call(catalog, names[0]), "shop/read_result {}");
  EXPECT_NE(names[0], names[1]);
}

}  // namespace
}  // namespace weir::catalog
