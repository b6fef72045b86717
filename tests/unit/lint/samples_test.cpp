#include <fmt/core.h>

#include "unit/lint/linting.hpp"
#include "weir/lint/baseline.hpp"
#include "weir/lint/places.hpp"

namespace weir::lint {
namespace {

std::string rows(int count, int fields = 2) {
  json::Array list;
  for (int id = 0; id < count; ++id) {
    json::Object row;
    for (int field = 0; field < fields; ++field) {
      row.add(fmt::format("f{}", field), id);
    }
    list.add(row);
  }
  return list.text();
}

Sample sample(const std::string& text, const char* arguments = "{}") {
  const auto block = json::Object().add("type", "text").add("text", text);
  return {"get_x", json::Document::of(arguments),
          json::Object().add("content", json::Array().add(block)).document()};
}

std::vector<std::string> judged(const std::string& text, const std::string& properties = paged,
                                const char* arguments = "{}") {
  return broken({tool("get_x", "X", properties)}, {sample(text, arguments)});
}

TEST(Samples, AFullPageMustSayWhetherThereIsMore) {
  EXPECT_THAT(judged(rows(19)), IsEmpty());
  EXPECT_THAT(judged(rows(20)), ElementsAre("silent-truncation"));
  for (const char* signal :
       {R"("has_more":true)", R"("total":20)", R"("next_cursor":"a")", R"("next_cursor":null)"}) {
    EXPECT_THAT(judged(fmt::format(R"({{"items":{},{}}})", rows(20), signal)), IsEmpty()) << signal;
  }
  EXPECT_THAT(judged(rows(20) + "\n\nShowing the first 20 of 85."), IsEmpty());
  EXPECT_THAT(judged(rows(100), ""), ElementsAre("page-size", "silent-truncation"));
}

TEST(Samples, TextThatWasCutMustSaySo) {
  EXPECT_THAT(judged(rows(300).substr(0, 2345)), ElementsAre("silent-truncation"));
  EXPECT_THAT(judged(rows(300).substr(0, 2345) + " [truncated]"), IsEmpty());
  EXPECT_THAT(judged(std::string(5000, 'a')), ElementsAre("silent-truncation"));
  EXPECT_THAT(judged(std::string(5001, 'a')), IsEmpty());
}

TEST(Samples, RowsFieldsAndCursors) {
  EXPECT_THAT(judged(rows(45)), ElementsAre("page-size"));
  EXPECT_THAT(judged(rows(45), paged, R"({"limit":60})"), IsEmpty());
  EXPECT_THAT(judged(rows(45), "", R"({"path":"/data/rows.json"})"), IsEmpty());
  EXPECT_THAT(judged(rows(3, 21)), ElementsAre("field-choice"));
  EXPECT_THAT(judged(fmt::format(R"({{"items":{},"next_cursor":"a"}})", rows(3)), ""),
              ElementsAre("unreachable-page"));
}

TEST(Samples, AResultMayFillItsBudgetButNotPassIt) {
  Sample large = sample("text");
  large.tokens = 8000;
  EXPECT_THAT(broken({tool("get_x", "X")}, {large}), IsEmpty());
  ++large.tokens;
  EXPECT_THAT(broken({tool("get_x", "X")}, {large, large}), ElementsAre("oversize-result"));
}

TEST(Baseline, AcceptsWhatHasNotGrown) {
  const std::vector<Finding> before = {{.rule = "r", .server = "s", .tool = "same", .size = 9},
                                       {.rule = "r", .server = "s", .tool = "grown", .size = 9},
                                       {.rule = "r", .server = "s", .tool = "moved", .detail = "here"}};
  auto now = before;
  now[1].size = 10;
  now[2].detail = "there";
  const auto baseline = json::Document::of(write_baseline(before));
  const Comparison comparison = compare_with_baseline(baseline.root(), now, false).value();
  ASSERT_EQ(comparison.left.size(), 2U);
  EXPECT_THAT(comparison.left[0].problem, HasSubstr("allows 9"));
  EXPECT_EQ(comparison.accepted, 1U);
  EXPECT_EQ(comparison.stale, 1U);

  now[0].server = "renamed";
  EXPECT_EQ(compare_with_baseline(baseline.root(), now, false)->accepted, 0U);
  EXPECT_EQ(compare_with_baseline(baseline.root(), now, true)->accepted, 1U);
}

TEST(Places, PrefersADeclarationToAMention) {
  Places places({"get_x", "get_y", "gone"});
  EXPECT_FALSE(places.of("get_x"));
  places.search("a.ts", "// see get_x\nuse(\"get_x\", get_xs);\nserver.registerTool(\n  \"get_x\",");
  places.search("b.py", "# get_y\n\ndef get_y():");
  EXPECT_EQ(places.of("get_x")->line, 4U);
  EXPECT_EQ(places.of("get_y")->file, "b.py");
  EXPECT_EQ(places.of("get_y")->line, 3U);
  EXPECT_EQ(places.of("gone")->file, "a.ts");
}

}  // namespace
}  // namespace weir::lint
