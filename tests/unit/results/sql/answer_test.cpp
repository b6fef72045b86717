#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

TEST(Answer, KeepsDigitsWhileComparingByValue) {
  const Source table = records_of(R"([{"p":10.00},{"p":2.50},{"p":3},{"p":2.5},{"p":1E2},{"p":1e999}])");
  EXPECT_EQ(ask(table, "select p from t order by p, rowid"), "[[2.50],[2.5],[3],[10.00],[1E2],[1e999]]");
  EXPECT_EQ(ask(table, "select distinct p from (select p from t order by 1 limit 4)"),
            "[[2.50],[3],[10.00]]");
  EXPECT_EQ(ask(table, "select count(*), sum(p) from t where p = 2.5"), "[[2,5]]");
  EXPECT_EQ(ask(table, "select p / 2 from t where p = '3'"), "[[1.5]]");
}

TEST(Answer, KeepsLongIntegersExact) {
  const Source table = records_of(R"([{"a":9007199254740993,"b":12345678901234567890124},
      {"a":9007199254740992,"b":12345678901234567890123},{"a":0.5,"b":7},{"b":-99999999999999999999}])");
  EXPECT_EQ(ask(table, "select a, b from t where a = 9007199254740993"),
            "[[9007199254740993,12345678901234567890124]]");
  EXPECT_EQ(ask(table, "select a from t where b = 12345678901234567890123"), "[[9007199254740992]]");
  EXPECT_EQ(ask(table, "select count(*) from t where b > 12345678901234567890123"), "[[1]]");
  EXPECT_EQ(
      ask(table, "select count(*) from t where b in (7, -99999999999999999999, '12345678901234567890123')"),
      "[[3]]");
  EXPECT_EQ(ask(table, "select b from t where b < 10 order by b"), "[[-99999999999999999999],[7]]");
  EXPECT_EQ(ask(table, "select max(b), min(b), count(distinct b) from t"),
            "[[12345678901234567890124,-99999999999999999999,4]]");
  EXPECT_TRUE(says(ask(table, "select sum(b) from t"), "is rounded"));
}

TEST(Answer, GivesBackTheTypesThatSqliteLacks) {
  const Source table =
      records_of(R"([{"ok":true,"v":[1, 2.50]},{"ok":false,"v":"[1,2.50]"},{"v":1},{"v":true}])");
  EXPECT_TRUE(ask(table, "select ok, v from t order by rowid desc")
                  .starts_with(R"([[null,true],[null,1],[false,"[1,2.50]"],[true,[1,2.50]]])"));
  EXPECT_EQ(ask(table, "select distinct ok from t where ok is not null"), "[[true],[false]]");
  EXPECT_EQ(ask(table, "select ok, json_group_array(rowid) from t group by ok order by count(*), ok"),
            "[[false,[2]],[true,[1]],[null,[3,4]]]");
  EXPECT_TRUE(ask(table, "select json_object('v', v), v->1 from t limit 1")
                  .starts_with(R"([[{"v":[1,2.50]},2.50]])"));
}

TEST(Answer, IsAlwaysJson) {
  EXPECT_EQ(ask(records_of(R"([{"s":"a\ud83d\u0000\n"}])"), "select s, x'ff', -1e999, '[1]' from t"),
            R"([["a\ud83d\u0000\n","�",-9e999,"[1]"]] A computed number beyond 2^53 is rounded.)");
}

}  // namespace
}  // namespace weir::results::sql
