#include <random>

#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

TEST(Comparisons, TreatDigitsInStringsAsNumbers) {
  const Source table = records_of(R"([{"n":"9"},{"n":"100"},{"n":"2.50"},{"n":"007"},{"n":"7"},{"n":"-1"}])");
  EXPECT_EQ(ask(table, "select n from t order by n"), R"([["-1"],["2.50"],["007"],["7"],["9"],["100"]])");
  for (const auto& [condition, count] : std::vector<std::pair<const char*, int>>{{"n > 10", 1},
                                                                                 {"10 < t.n", 1},
                                                                                 {"n <= 2.5", 2},
                                                                                 {"n = 7", 2},
                                                                                 {"n = '7'", 1},
                                                                                 {"n = -1", 1},
                                                                                 {"n between 8 and 100", 2},
                                                                                 {"n not in (2.5, 9)", 4},
                                                                                 {"n is not 9", 5},
                                                                                 {"coalesce(n, 0) > 10", 1},
                                                                                 {"n * 2 > 10", 4},
                                                                                 {"'1' || n = '1007'", 1}}) {
    EXPECT_EQ(ask(table, fmt::format("select count(*) from t where {}", condition)),
              fmt::format("[[{}]]", count))
        << condition;
  }
}

TEST(Comparisons, ReachCallsAndArrayElements) {
  const Source table =
      records_of(R"([{"id":1,"name":"a","at":"2024-03-01","items":[{"n":"5"},{"n":"50"}]}])");
  EXPECT_EQ(ask(table, "select count(*) from t where strftime('%Y', at) = 2024"), "[[1]]");
  EXPECT_EQ(ask(table, "select count(*) from t, json_each(items) i where i.value->>'n' > 10"), "[[1]]");
  EXPECT_EQ(
      ask(table,
          "select count(*) as at from t group by items having count(*) > 0 and sum(1) filter (where 1) = 1"),
      "[[1]]");
}

TEST(Comparisons, SayWhenTextIsNoNumber) {
  const Source table = records_of(R"([{"n":"1,234","m":4},{"n":"12","m":"N/A"}])");
  EXPECT_TRUE(says(ask(table, "select sum(n) from t"), R"([[12]] Text such as "1,234" is no number)"));
  EXPECT_TRUE(says(ask(table, "select count(*) from t where n = 1234"), R"([[0]] Text such as "1,234")"));
  EXPECT_TRUE(says(ask(table, "select count(*) from t where m > 1"), R"([[1]] Text such as "N/A")"));
  EXPECT_TRUE(says(ask(table, "select max(m) from t"), R"("m" mixes numbers and text)"));
  EXPECT_EQ(ask(table, "select count(*) from t where replace(n, ',', '') > 100"), "[[1]]");
}

TEST(Comparisons, WarnOfArraysAndDatesThatWouldMislead) {
  const Source table = records_of(R"([{"tags":["a"],"day":"31/01/2024"},{"tags":[],"day":"01/02/2024"}])");
  EXPECT_TRUE(
      says(ask(table, "select count(*) from t where tags > 'a'"), R"(json_each("tags") where value)"));
  EXPECT_EQ(ask(table, "select count(*) from t where tags = '[]'"), "[[1]]");
  EXPECT_TRUE(says(ask(table, "select max(day) from t"), "not by time"));
}

TEST(Comparisons, LetAnArrayEqualAnyOfItsElements) {
  const Source table =
      records_of(R"([{"v":["a","b"],"o":[{"n":-2}]},{"v":["c"],"o":[{"n":3}]},{"v":[]},{}])");
  EXPECT_EQ(ask(table, "select rowid from t where v = 'b'"), "[[1]]");
  EXPECT_EQ(ask(table, "select rowid from t where v != 'b' or v is null"), "[[2],[3],[4]]");
  EXPECT_EQ(ask(table, "select rowid from t where t.v in ('c', 'a')"), "[[1],[2]]");
  EXPECT_EQ(ask(table, "select rowid from t where v not in ('c', 'a') or v is null"), "[[3],[4]]");
  EXPECT_EQ(ask(table, "select rowid from t where o[].n = -2"), "[[1]]");
  EXPECT_TRUE(says(ask(table, "select rowid from t where o = 3"), "name a field inside it"));
  EXPECT_EQ(ask(records_of(R"([{"v":[2.50]},{"v":[true]},{"v":[false]}])"),
                "select rowid from t where v in (2.5, true)"),
            "[[1],[2]]");
}

TEST(Comparisons, ReachTheMembersOfWhatCarriesTheRecords) {
  const Source table = records_of(
      R"({"Crates":[{"CrateId":"c1","Jars":[{"JarId":1},{"JarId":2},{"JarId":3},{"JarId":4},{"JarId":5},{"JarId":6}]},{"CrateId":"c2","Jars":[{"JarId":7}]}]})");
  EXPECT_EQ(ask(table, "select CrateId, count(*) from t group by 1"), R"([["c1",6],["c2",1]])");
  EXPECT_EQ(ask(table, "select Crates[].CrateId from t where JarId = 7"), R"([["c2"]])");
}

TEST(Comparisons, MatchBooleansWithTheirWords) {
  const Source table = records_of(R"([{"ok":true,"word":"True"},{"ok":false,"word":"False"}])");
  for (const char* condition : {"ok", "ok = true", "ok = 'true'", "ok = 1", "ok is true", "word = true"}) {
    EXPECT_EQ(ask(table, fmt::format("select rowid from t where {}", condition)), "[[1]]") << condition;
  }
}

TEST(Comparisons, FindEveryDecimalByItsOwnDigits) {
  std::mt19937 random(11);
  std::string records;
  std::string literals;
  for (int i = 0; i < 6000; ++i) {
    const std::string number = fmt::format("{}.{:08}", random() % 100, random() % 100000000);
    records += fmt::format(R"({}{{"x":{}}})", i == 0 ? '[' : ',', number);
    literals += (i == 0 ? "" : ",") + number;
  }
  EXPECT_EQ(ask(records_of(records + ']'), "select count(*) from t where x in (" + literals + ")"),
            "[[6000]]");
}

TEST(Comparisons, KnowCaseInEveryScript) {
  const Source table =
      records_of(R"([{"a": "Été 5%", "b": "éTÉ"}, {"a": "ÉTÉ 50", "b": "Жук"}, {"a": null}])");
  EXPECT_EQ(ask(table, "select lower(a), upper(b) from t"),
            R"([["été 5%","ÉTÉ"],["été 50","ЖУК"],[null,null]])");
  EXPECT_EQ(ask(table, "select a like b || '%' from t"), "[[1],[0],[null]]");
  EXPECT_EQ(ask(table, R"(select a like 'été _\%' escape '\' from t)"), "[[1],[0],[null]]");
  EXPECT_EQ(ask(table, "select rowid from t where b = 'жук' collate nocase"), "[[2]]");
  EXPECT_TRUE(says(ask(table, "select a like 'a' escape 'ab' from t"), "error: escape takes one"));
  EXPECT_TRUE(says(ask(table, "select a like hex(zeroblob(501)) from t"), "error: the pattern of like"));
}

TEST(Comparisons, OrderVersionsPartByPart) {
  const Source table = records_of(R"([
    {"tag": "v1.10.0", "version": "1.10", "goVersion": 1.10, "runs": "3.10", "price": "1.10"},
    {"tag": "1.9.12", "version": "1.9", "goVersion": 1.9, "runs": "3.9", "price": "1.90"},
    {"tag": "1.10.0-rc2", "version": "1.1", "goVersion": 1.1, "runs": "3.1", "price": "1.25"}])");
  EXPECT_EQ(ask(table, "select tag from t order by 1"), R"([["1.9.12"],["1.10.0-rc2"],["v1.10.0"]])");
  EXPECT_EQ(ask(table, "select max(version), min(version) from t"), R"([["1.10","1.1"]])");
  EXPECT_EQ(ask(table, "select goVersion from t order by 1"), "[[1.1],[1.9],[1.10]]");
  for (const char* condition : {"version > '1.9'", "version > 1.9", "version = 1.10", "goVersion >= 1.10",
                                "tag >= '1.10.0'", "price < 1.2"}) {
    EXPECT_EQ(ask(table, fmt::format("select rowid from t where {}", condition)), "[[1]]") << condition;
  }
  EXPECT_TRUE(says(ask(table, "select max(runs) from t"), R"([["3.9"]] "runs" compares as decimals)"));
  EXPECT_TRUE(says(ask(table, "select max(runs collate dotted) from t"), R"([["3.10"]])"));
}

TEST(Comparisons, TreatDigitsInStringsAsNumbersBesideASum) {
  const Source table = records_of(
      R"([{"gross":"5.50","net":"5.00","fee":"0.50"},{"gross":"9.00","net":"1.00","fee":"0.50"}])");
  for (const char* condition :
       {"gross = net + fee", "gross <= (net + fee)", "net + fee = gross", "gross = round(net + fee, 2)"}) {
    EXPECT_EQ(ask(table, fmt::format("select rowid from t where {}", condition)), "[[1]]") << condition;
  }
}

}  // namespace
}  // namespace weir::results::sql
