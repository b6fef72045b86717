#include "weir/results/text/since.hpp"

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "unit/results/text/samples.hpp"
#include "weir/base/text.hpp"
#include "weir/results/text/align.hpp"

namespace weir::results::text {
namespace {

Changes between(const std::string& earlier, const std::string& later) {
  const auto a = json::Document::of(earlier);
  const auto b = json::Document::of(later);
  return changed_records(std::vector(a.root().begin(), a.root().end()),
                         std::vector(b.root().begin(), b.root().end()));
}

std::vector<std::uint64_t> unmarked(const std::vector<std::uint64_t>& items, const std::vector<bool>& marks) {
  std::vector<std::uint64_t> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!marks[i]) {
      kept.push_back(items[i]);
    }
  }
  return kept;
}

TEST(Align, LeavesEqualItemsAndMarksNoMoreThanWasEdited) {
  std::mt19937 random(11);
  for (int round = 0; round < 400; ++round) {
    const auto alphabet = 1 + (random() % (round % 2 == 0 ? 4 : 5000));
    std::vector<std::uint64_t> earlier(random() % 600);
    std::ranges::generate(earlier, [&] { return random() % alphabet; });
    std::vector<std::uint64_t> later = earlier;
    const int edits = round < 200 ? round % 20 : round * 2;
    for (int edit = 0; edit < edits; ++edit) {
      const auto at = later.begin() + static_cast<std::ptrdiff_t>(random() % (later.size() + 1));
      random() % 2 == 0 && at != later.end() ? later.erase(at) : later.insert(at, random() % alphabet);
    }
    const Alignment marks = align(earlier, later);
    ASSERT_EQ(unmarked(earlier, marks.removed), unmarked(later, marks.added)) << round;
    if (round < 200) {
      EXPECT_LE(std::ranges::count(marks.removed, true) + std::ranges::count(marks.added, true), edits);
    }
  }
}

TEST(ChangedLines, ShowsAllOfALastLineThatHasNoLineBreak) {
  EXPECT_EQ(changed_lines("总计 12\ngone\n", "总计 12").body, " 1: 总计 12\n-2: gone\n");
}

TEST(ChangedLines, NumbersEachLineInItsOwnText) {
  const Changes changes = changed_lines("a\nb\nc\nd\n", "new\na\nb\nC\nd\n");
  EXPECT_EQ(changes.body, "+1: new\n 3: b\n-3: c\n+4: C\n");
  EXPECT_EQ(changes.summary, "2 lines added, 1 removed");
  EXPECT_EQ(changed_lines("a\n", "a\n").summary, "no change");
  EXPECT_EQ(changed_lines("", "a").body, "+1: a\n");
}

TEST(ChangedLines, FindsThousandsOfScatteredChanges) {
  EXPECT_EQ(changed_lines(repeated("key {0}\nold\n", 5000), repeated("key {0}\nnew\n}}\n", 5000)).summary,
            "10000 lines added, 5000 removed");
}

TEST(ChangedLines, ShowsWhereALongLineDiffers) {
  const std::string filler(50'000, 'x');
  const std::string body = changed_lines(filler + "cold" + filler, filler + "hot" + filler).body;
  EXPECT_TRUE(contains(body, "xcoldx") && contains(body, "xhotx"));
  EXPECT_LT(body.size(), 1000);
}

TEST(ChangedLines, ShowsOnlyWhatEachClickChanged) {
  for (int click = 1; click <= 3; ++click) {
    const Changes changes =
        changed_lines(shop_snapshot(click - 1, click * 600), shop_snapshot(click, (click + 1) * 600));
    EXPECT_EQ(changes.body,
              fmt::format(
                  " 2:   - heading \"Shop\" [level=1]\n-3:   - text: {} in cart\n+3:   - text: {} in cart\n",
                  click - 1, click));
    EXPECT_TRUE(contains(changes.summary, "refs changed"));
  }
  EXPECT_EQ(changed_lines(shop_snapshot(0), shop_snapshot(1)).summary, "1 line added, 1 removed");
  EXPECT_EQ(changed_lines(repeated("uid=1_{0} link \"a\"\n", 9), repeated("uid=2_{0} link \"a\"\n", 9)).body,
            "");
}

TEST(ChangedRecords, MatchesByAnIdentifier) {
  const Changes changes =
      between(R"([{"n":1,"id":9223372036854775783,"s":{"fee":2.50},"x":null},{"n":2,"id":5}])",
              R"([{"n":1,"id":6},{"id":9223372036854775783,"s":{"fee":2.5},"n":1}])");
  EXPECT_EQ(changes.body, R"({"added":{"n":1,"id":6},"row":1}
{"changed":{"id":9223372036854775783},"fields":{"s.fee":{"from":2.50,"to":2.5},"x":{"from":null}}}
{"removed":{"n":2,"id":5}}
)");
  EXPECT_EQ(changes.summary, "1 added, 1 removed, 1 changed; matched by id");
}

TEST(ChangedRecords, FindsNestedAndUnnamedIdentifiers) {
  EXPECT_TRUE(between(R"([{"v":1,"metadata":{"name":"a"}}])", R"([{"v":2,"metadata":{"name":"a"}}])")
                  .summary.ends_with("1 changed; matched by metadata.name"));
  EXPECT_TRUE(between(R"([{"度":1,"城":"a"},{"度":2,"城":"b"}])", R"([{"度":3,"城":"a"},{"度":4,"城":"b"}])")
                  .summary.ends_with("2 changed; matched by 城"));
}

TEST(ChangedRecords, FallsBackOnContent) {
  EXPECT_EQ(between("[[1],[1],[2]]", "[[1], [3], [2]]").body,
            "{\"added\":[3],\"row\":2}\n{\"removed\":[1]}\n");
  EXPECT_EQ(between(R"([{"id":1},{"id":2}])", R"([{"id":2},{ "id":1}])").summary, "only the order changed");
  EXPECT_EQ(between("[]", "[]").summary, "no change");
}

}  // namespace
}  // namespace weir::results::text
