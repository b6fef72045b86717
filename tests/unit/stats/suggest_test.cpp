#include "weir/stats/suggest.hpp"

#include <gmock/gmock.h>

namespace weir::stats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Names = std::vector<std::string>;

History& add_tables(History& history, int count, const Names& columns, const Names& asked) {
  history.usage[{"2027-01-01", {"s", "list"}, "list"}].calls += count;
  history.tables.insert(history.tables.end(), count, {"list", columns, asked});
  return history;
}

TEST(Suggest, AddsAFieldThatIsOftenAskedForAndNotShown) {
  History history;
  EXPECT_THAT(suggest(add_tables(history, 2, {"id", "tags[].name"}, {"tags.name", "body"})), IsEmpty());
  EXPECT_THAT(suggest(add_tables(history, 1, {}, {"Body", "rare"})).at(0).fields,
              ElementsAre("id", "tags[].name", "Body"));
  EXPECT_THAT(suggest(add_tables(history, 7, {"id", "tags[].name"}, {})), IsEmpty());
}

TEST(Suggest, StopsOnceTheFieldIsShown) {
  History history;
  add_tables(history, 9, {"id"}, {"body"});
  EXPECT_THAT(suggest(add_tables(history, 1, {"id", "body"}, {})), IsEmpty());
}

TEST(Suggest, LeavesAToolWhoseColumnsVary) {
  History history;
  for (const char* column : {"a", "b", "c", "d"}) {
    add_tables(history, 1, {"id", column}, {"body"});
  }
  EXPECT_THAT(suggest(history), IsEmpty());
}

TEST(Suggest, PinsWhatTakesAFairShareOfUnlistedCalls) {
  History history;
  for (const auto& [tool, calls] : {std::pair{"often", 60}, {"seldom", 5}, {"", 20}}) {
    history.usage[{"2027-01-01", {"s", tool}, tool}] = {.calls = calls, .indirect_calls = calls};
  }
  history.usage[{"2027-01-01", {"s", "listed"}, "listed"}] = {.calls = 500};
  EXPECT_EQ(to_toml(suggest(history)),
            "[tools.often]\n# It took 60 of the 85 calls of unlisted tools.\npin = true\n");
}

TEST(Suggest, OthersTextCannotLeaveItsStringOrComment) {
  const std::vector<Suggestion> odd = {
      {.tool = "a.b\"]\n", .fields = {"x\x7f"}, .why_fields = "x\npin = true"}};
  const std::string text = to_toml(odd);
  EXPECT_EQ(std::ranges::count(text, '\n'), 3);
  EXPECT_THAT(text, testing::StartsWith(R"([tools."a.b\"]\n"])"));
  EXPECT_THAT(text, testing::EndsWith("fields = [\"x\\u007f\"]\n"));
}

}  // namespace
}  // namespace weir::stats
