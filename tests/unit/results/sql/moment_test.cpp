#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

/// Each column spells the same three moments, the latest first.
Source times() {
  return records_of(R"json([
    {"iso": "2026-03-31T15:00:00Z", "compact": "2026-03-31T15:00:00.000+0000", "s": 1774969200,
     "ms": 1774969200000, "ns": "1774969200000000000", "mail": "Tue, 31 Mar 2026 15:00:00 +0000 (UTC)"},
    {"iso": "2026-03-02T00:00:00.000Z", "compact": "2026-03-02T00:00:00.000+0000", "s": 1772409600,
     "ms": 1772409600000, "ns": "1772409600000000000", "mail": "Mon, 2 Mar 2026 00:00:00 GMT"},
    {"iso": "2026-03-01T10:00:00Z", "compact": "2026-03-01T10:00:00.000+0000", "s": 1772359200.0,
     "ms": 1772359200000, "ns": "1772359200000000000", "mail": "Sun, 01 Mar 2026 10:00:00 +0000"}])json");
}

TEST(Moments, GiveOneAnswerInEverySpelling) {
  const std::vector<std::pair<const char*, const char*>> answers = {
      {"select rowid from t order by {}", "[[3],[2],[1]]"},
      {"select rowid from t where {} >= '2026-03-02'", "[[1],[2]]"},
      {"select rowid from t where {} = '2026-03-31'", "[[1]]"},
      {"select rowid from t where {} = date('2026-03-30', '+1 day')", "[[1]]"},
      {"select rowid from t where '2026-03-03' <= {}", "[[1]]"},
      {"select rowid from t where {} between '2026-03-03' and date('2026-04-01')", "[[1]]"},
      {"select rowid from t where {} = '2026-03-01T12:00:00+02:00'", "[[3]]"},
      {"select rowid from t where {} > '2026-03-01 12:00'", "[[1],[2]]"},
      {"select rowid from t where {} < datetime('2026-03-02', '-12 hours')", "[[3]]"},
      {"select rowid from t where date({}) between '2026-03-02' and '2026-03-31'", "[[1],[2]]"},
      {"select strftime('%d %H', {}) from t", R"([["31 15"],["02 00"],["01 10"]])"},
      {"select julianday(max({0})) - julianday('2026-03-30 15:00') from t", "[[1]]"}};
  for (const char* column : {"iso", "compact", "s", "ms", "ns", "mail"}) {
    for (const auto& [select, rows] : answers) {
      EXPECT_EQ(ask(times(), fmt::format(fmt::runtime(select), column)), rows) << column << ": " << select;
    }
  }
  EXPECT_EQ(ask(times(), "select date(ms, 'unixepoch'), time(90, 'unixepoch') from t limit 1"),
            R"([["2026-03-31","00:01:30"]])");
  EXPECT_EQ(ask(times(), "select count(*) from t a join t b on a.iso = b.mail"), "[[3]]");
}

TEST(Moments, SortByTimeButKeepTheirOwnDay) {
  const Source table =
      records_of(R"([{"at":"2026-03-01T23:30:00-08:00"},{"at":"2026-03-02T01:00:00+02:00"}])");
  EXPECT_EQ(ask(table, "select max(at) from t"), R"([["2026-03-01T23:30:00-08:00"]])");
  EXPECT_EQ(ask(table, "select rowid from t where at >= '2026-03-02'"), "[[2]]");
  EXPECT_EQ(ask(table, "select rowid from t where at >= '2026-03-02T00:00Z'"), "[[1]]");
}

TEST(Moments, AreNotGuessed) {
  EXPECT_TRUE(says(ask(records_of(R"([{"at":"01/02/2026"}])"), "select date(at) from t"),
                   R"([[null]] Text such as "01/02/2026" cannot be read as a date)"));
}

TEST(Moments, AreReadAsDateAndGitWriteThem) {
  const Source table =
      records_of(R"([{"at": "Wed Jun 06 22:37:16 +0000 2018"}, {"at": "Sat Jun 9 02:38:00 2018 +0200"},
                                      {"at": "Fri Jun  1 10:00:00 UTC 2018"}, {"at": "Thu May 31 04:47:31 2018"}])");
  EXPECT_EQ(ask(table, "select strftime('%d %H', at) from t order by at"),
            R"([["31 04"],["01 10"],["06 22"],["09 00"]])");
}

TEST(Moments, CompareWithMonthsAndSecondsInEverySpelling) {
  for (const auto& [condition, count] :
       std::vector<std::pair<const char*, int>>{{"{} = '2026-03'", 3},
                                                {"{} >= '2026-02'", 3},
                                                {"{} > '2026-03'", 0},
                                                {"{} between '2026-01' and '2026-03'", 3},
                                                {"{} like '2026-03-0%'", 2},
                                                {"{} > strftime('%s', '2026-03-03')", 1},
                                                {"{} < unixepoch('2026-03-03') - 86400", 1}}) {
    for (const char* column : {"iso", "s", "ms", "ns", "mail"}) {
      const std::string select =
          "select count(*) from t where " + fmt::format(fmt::runtime(condition), column);
      EXPECT_EQ(ask(times(), select), fmt::format("[[{}]]", count)) << select;
    }
  }
  for (const char* condition : {"iso >= 2026", "mail = '2026'", "ms < unixepoch('2026-04-01') * 1000",
                                "ms / 1000 > unixepoch('2026-03-01')", "iso like '2026-03-%T%'"}) {
    EXPECT_EQ(ask(times(), fmt::format("select count(*) from t where {}", condition)), "[[3]]") << condition;
  }
}

TEST(Moments, AreNotSeenInCodesThatStartLikeAMonth) {
  const Source table = records_of(R"([{"code":"2026-03"},{"code":"2026-031"},{"code":"7"},{"code":"8"}])");
  EXPECT_EQ(ask(table, "select rowid from t where code = '2026-03'"), "[[1]]");
}

}  // namespace
}  // namespace weir::results::sql
