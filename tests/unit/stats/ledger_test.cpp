#include "weir/stats/ledger.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "weir/base/system.hpp"
#include "weir/json/build.hpp"
#include "weir/stats/recorder.hpp"

namespace weir::stats {
namespace {

class Ledgers : public testing::Test {
protected:
  void TearDown() override { std::filesystem::remove_all(folder); }

  std::string folder = testing::TempDir() + "weir-stats-" + random_id(12);
  Ledger ledger{folder};
  std::string today = day_before(0);
};

TEST_F(Ledgers, ForgetsOldDaysAndKeepsWithinItsRows) {
  Batch batch;
  batch.usage[{day_before(kept_days + 1), {"s", "old"}}].calls = 1;
  batch.usage[{day_before(40), {"s", "earlier"}}].calls = 1;
  for (int i = 0; i < 6000; ++i) {
    batch.kept.push_back({.result = i, .usage = {today, {"s", "list"}, "list"}, .is_table = true});
  }
  ASSERT_TRUE(ledger.add(batch));
  const History all = ledger.since("").value();
  ASSERT_EQ(all.usage.size(), 1U);
  EXPECT_EQ(all.usage.begin()->first.name.tool, "earlier");
  EXPECT_EQ(all.tables.size(), 5000U);
  EXPECT_TRUE(ledger.since(day_before(30))->usage.empty());
}

TEST_F(Ledgers, ChargesAReadOnItsOwnDayAndAnUnknownOneToWeir) {
  Batch batch;
  batch.kept.push_back({.result = 7, .usage = {day_before(1), {"s", "list"}, "list"}});
  batch.reads = {{7, today, 100}, {8, today, 30}};
  ASSERT_TRUE(ledger.add(batch));
  auto usage = ledger.since(today)->usage;
  EXPECT_EQ((usage[{today, {"s", "list"}, "list"}].saved()), -100);
  EXPECT_EQ((usage[{today, {"", "read_result"}}].saved()), -30);
}

TEST_F(Ledgers, LeavesANewerFormatAlone) {
  ASSERT_TRUE(ledger.add({}));
  store::sqlite::Database(ledger.path()).run_script("PRAGMA user_version = 2");
  EXPECT_THAT(ledger.add({}).error().message, testing::HasSubstr("a newer weir"));
  EXPECT_FALSE(ledger.since(""));
}

TEST_F(Ledgers, ARecorderOpensNothingUntilItHasAnEventAndLosesNoneAtItsEnd) {
  std::ignore = Recorder(folder);
  EXPECT_FALSE(std::filesystem::exists(folder));
  const Body body{json::Document::of(R"({"content":[{"type":"text","text":"one two"}]})")};
  {
    Recorder recorder(folder);
    // With a call under way, it is never idle.
    recorder.begin_call();
    for (int i = 0; i < 5000; ++i) {
      recorder.record(Call{.name = {"s", "t" + std::to_string(i % 2500)}, .received = {body}, .sent = body});
    }
  }
  Figures total;
  const History history = ledger.since("").value();
  for (const auto& [usage, figures] : history.usage) {
    total += figures;
  }
  EXPECT_EQ(total.calls, 5000);
  EXPECT_EQ(total.in, 10'000);
}

}  // namespace
}  // namespace weir::stats
