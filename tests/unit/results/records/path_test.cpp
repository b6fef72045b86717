#include "weir/results/records/path.hpp"

#include <gtest/gtest.h>

namespace weir::results::records {
namespace {

constexpr std::string_view shop = R"({"total":3,"a.b":{"c":9},"items":[{"id":1,"tags":["x","y"],"body":"one"},
    {"id":2,"tags":[],"body":null},{"id":9007199254740993,"tags":["z"]}]})";

std::string read(std::string_view path, std::string_view text = shop) {
  const auto part = read_path(json::Document::of(std::string(text)), path);
  return part ? part->root().compact() : part.error().message;
}

TEST(Path, ReadsOnePart) {
  EXPECT_EQ(read("total"), "3");
  EXPECT_EQ(read("items[0].body"), R"("one")");
  EXPECT_EQ(read("items[1].body"), "null");
  EXPECT_EQ(read("items[-1].id"), "9007199254740993");
  EXPECT_EQ(read("items[id=2].tags"), "[]");
  EXPECT_EQ(read("", "[1, 2]"), "[1,2]");
}

TEST(Path, GathersIntoOneArray) {
  EXPECT_EQ(read("items[].tags[]"), R"(["x","y","z"])");
  EXPECT_EQ(read("items[].tags"), R"([["x","y"],[],["z"]])");
  EXPECT_EQ(read("items[:2].id"), "[1,2]");
  EXPECT_EQ(read("items[-2:].tags[0]"), R"(["z"])");
  EXPECT_EQ(read("items[5:9].id"), "[]");
  EXPECT_EQ(read("items[2:1]"), "[]");
}

TEST(Path, ReadsOtherDialects) {
  EXPECT_EQ(read("$.items[*].tags[*]"), R"(["x","y","z"])");
  EXPECT_EQ(read(R"(.["a.b"].c)"), "9");
  EXPECT_EQ(read("a.b.c"), "9");
  EXPECT_EQ(read("items.0.id"), "1");
  EXPECT_EQ(read("items.body"), R"(["one",null])");
  EXPECT_EQ(read("Total"), "3");
}

TEST(Path, AnIndexAtTheRootCountsTheRowsOfTheTable) {
  EXPECT_EQ(read("[0].body"), R"("one")");
  EXPECT_EQ(read("[1].n", R"({"edges":[{"node":{"n":1}},{"node":{"n":2}}]})"), "2");
  EXPECT_EQ(read("[1].b", R"({"columns":["a","b"],"rows":[[1,2],[3,4]]})"), "4");
}

TEST(Path, SaysWhatIsThereInstead) {
  EXPECT_EQ(read("items[0].bdy"), R"("items[0]" has no "bdy"; nearest: body)");
  EXPECT_EQ(read("qqq"), R"(the result has no "qqq"; the keys are: total, items, ['a.b'])");
  EXPECT_EQ(read("items[3]"), R"("items" has no element "[3]"; it has 3, counted from 0)");
  EXPECT_EQ(read("items[-4]"), R"("items" has no element "[-4]"; it has 3, counted from 0)");
  EXPECT_EQ(read("total.x"), R"("total" is a single value, so it has no "x")");
}

TEST(Path, RefusesWhatIsNoPath) {
  for (const std::string_view path :
       {"items[", "items[x]", "items]", "['a", "[1:x]", "[99999999999999999999]"}) {
    EXPECT_TRUE(read(path).starts_with("cannot read the path")) << path;
  }
}

}  // namespace
}  // namespace weir::results::records
