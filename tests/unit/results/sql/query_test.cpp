#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

using Names = std::vector<std::string>;

Source issues() {
  return records_of(R"([
    {"id": 1, "title": "Crash", "user": {"login": "ada"}, "labels": [{"name": "bug"}, {"name": "ui"}],
     "commit": {"author": {"git": {"name": "A"}}}, "group": "x"},
    {"id": 2, "title": "Say \"hi\"", "user": {"login": "lin"}, "labels": []},
    {"id": 3, "title": "", "user": {"login": "ada"}, "labels": [{"name": "bug"}], "closed_at": null}])");
}

TEST(Query, ReadsNestedFieldsQuotedOrNot) {
  for (const char* select :
       {R"(select "user.login", count(*) from t group by 1)",
        "select user.login, count(*) from t group by user.login;",
        "SELECT t.user.login AS user, count(*) FROM t GROUP BY 1 -- by whom",
        "with a as (select x.USER.login u from t x) select u, count(*) from a group by u"}) {
    EXPECT_EQ(ask(issues(), select), R"([["ada",2],["lin",1]])") << select;
  }
  EXPECT_EQ(ask(issues(), "select commit.author.git.name, t.group from t limit 1"), R"([["A","x"]])");
  EXPECT_EQ(ask(issues(), "select user.id from t user where user.title = ''"), "[[3]]");
  EXPECT_EQ(ask(issues(), "select count(*) from t where closedAt is null"), "[[3]]");
}

TEST(Query, ReadsArrays) {
  EXPECT_EQ(ask(issues(), "select count(*) from t, json_each(t.labels) l where l.value->>'name' = 'bug'"),
            "[[2]]");
  EXPECT_EQ(ask(issues(), "select labels[].name, labels[0].name from t"),
            R"([[["bug","ui"],"bug"],[[],null],[["bug"],"bug"]])");
  EXPECT_EQ(ask(issues(), R"(select distinct value from t, json_each("labels[].name"))"),
            R"([["bug"],["ui"]])");
}

TEST(Query, NamesItsColumnsOnceEach) {
  EXPECT_EQ(query("select ID, id, user.login, max(title > 5) from t", issues())->columns,
            (Names{"id", "id_2", "user.login", "max(title > 5)"}));
  EXPECT_EQ(query("select * from t where user.login = 'lin'", issues())->columns,
            (Names{"id", "title", "user", "labels", "commit", "group", "closed_at"}));
  EXPECT_EQ(ask(issues(), "select * from t where user.login = 'lin'"),
            R"([[2,"Say \"hi\"",{"login":"lin"},[],null,null,null]])");
}

TEST(Query, KeepsLookalikeKeysApart) {
  const Source table =
      records_of(R"([{"key":1,"Key":2,"KEY":3,"a.b":4,"a":{"b":5},"x\"y":6,"":7,"z\u0000":8}])");
  EXPECT_EQ(ask(table, R"(select key, Key, t."KEY", "['a.b']", a.b, "x""y" from t where Key = 2)"),
            "[[1,2,3,4,5,6]]");
  EXPECT_EQ(ask(table, "select * from t"), R"([[1,2,3,4,{"b":5},6,7,8]])");
  EXPECT_EQ(query("select KEY, Key from t", table)->columns, (Names{"KEY", "Key"}));
  EXPECT_TRUE(says(ask(table, R"(select "kEy" from t)"), "could be any of"));
}

TEST(Query, ReadsEveryKindOfList) {
  EXPECT_EQ(
      ask(records_of(R"({"columns":["a","b"],"rows":[[1,"x"],[2,"y"]]})"), "select b from t where a = 2"),
      R"([["y"]])");
  EXPECT_EQ(ask(records_of("[3,1,2]"), "select max(_value) from t"), "[[3]]");
  EXPECT_EQ(ask(records_of("[]"), "select count(*), max(anything) from t"), "[[0,null]]");
  EXPECT_EQ(ask(records_of("[]"), "select * from t"), "[]");
}

TEST(Query, ReadsWideRecords) {
  EXPECT_EQ(ask(generated(12, R"({{"k{0}":{0}}})"), "select * from t limit 2 offset 10"),
            "[[null,null,null,null,null,null,null,null,null,null,10,null],"
            "[null,null,null,null,null,null,null,null,null,null,null,11]]");
  const Source table = generated(10000, R"({{"k{0}":{0}}})");
  EXPECT_EQ(ask(table, "select sum(k9999) from t"), "[[9999]]");
  EXPECT_TRUE(says(ask(table, "select * from t"), "select _record"));
  EXPECT_EQ(ask(table, "select count(distinct key) from t, json_each(_record)"), "[[10000]]");
}

TEST(Query, ReadsTextByLine) {
  const Source text = std::make_shared<const std::string>("ok 5 ms\r\n\nERROR 120 ms\n[1]");
  EXPECT_EQ(ask(text, "select * from t"), R"([[1,"ok 5 ms"],[2,""],[3,"ERROR 120 ms"],[4,"[1]"]])");
  EXPECT_EQ(ask(text, R"(select line from t where text regexp '^E\w+')"), "[[3]]");
  EXPECT_EQ(ask(text, R"(select line from t where regexp_extract(text, '(\d+) ms') > 20)"), "[[3]]");
  EXPECT_TRUE(says(ask(text, "select level from t"), "line and text"));
}

TEST(Query, HasPercentiles) {
  const Source table = records_of(R"([{"n":40},{"n":"10"},{"n":null},{"n":30},{"n":20}])");
  EXPECT_EQ(
      ask(table,
          "select median(n), percentile(n, 0), percentile(n, 75), percentile(n, 100), median(null) from t"),
      "[[25,10,32.5,40,null]]");
  EXPECT_TRUE(says(ask(table, "select percentile(n, 101) from t"), "from 0 to 100"));
}

TEST(Query, JoinsOtherResultsById) {
  Names asked;
  const FindSource find = [&](std::string_view id) -> Result<Source> {
    asked.emplace_back(id);
    return id == "rk3x9q2m" ? records_of(R"([{"issue":"3","paid":2.50}])") : Result<Source>(fail("expired"));
  };
  EXPECT_EQ(ask(issues(),
                "with relevant as (select * from rk3x9q2m) select id, paid from t left join relevant r on "
                "r.issue = id",
                {}, find),
            "[[1,null],[2,null],[3,2.50]]");
  EXPECT_EQ(ask(issues(), "select 1 from r0000000", {}, find), "error: expired");
  EXPECT_TRUE(says(ask(issues(), "select 1 from issues", {}, find), "this result is t"));
  EXPECT_EQ(asked, (Names{"rk3x9q2m", "r0000000"}));
}

TEST(Query, JoinsByIndex) {
  // Row by row, each of these would be 400 million comparisons, far past the time limit.
  const Source table = generated(20000, R"({{"n":{0},"s":"{0}","same":1,"big":1000000000000000000000{0}}})");
  for (const char* select : {"select count(*) from t a join t b on a.same = b.same and a.n = b.s",
                             "select count(*) from t a left join t b using (big)",
                             "select count(*) from t a where exists (select 1 from t b where b.s = a.s)",
                             "select count(*) from t join (select n m from t group by 1) on m = n",
                             "select count(*) from t where n in (select n from t)"}) {
    EXPECT_EQ(ask(table, select, {.time = std::chrono::seconds(20)}), "[[20000]]") << select;
  }
  EXPECT_EQ(ask(records_of(R"([{"a":"x"},{"a":"X"}])"),
                "select count(*) from t p, t q where p.a = q.a collate nocase"),
            "[[4]]");
}

TEST(Query, SaysWhatToWriteInstead) {
  for (const auto& [select, advice] : std::vector<std::pair<const char*, const char*>>{
           {R"(select "titel" from t)", "title"},
           {"select user.logn from t", "user.login"},
           {R"(select id from t where title = "Crash")", "single quotes: 'Crash'"},
           {"select l.name from t, json_each(labels) l", "l.value->>'$.name'"},
           {"select id from t, json_each(labels)", R"(t."id")"},
           {"select group from t", R"(write the column as "group")"},
           {"select title from (select id from t)", "which table or subquery"},
           {"select 1 from t, json_each(title)", "json_valid"},
           {"select closed-at from t", "takes double quotes"},
           {"select @id from t", "no parameters"},
           {"select 'open from t", "unrecognized token"},
           {"select id from t where title regexp '('", "bad pattern: missing )"},
       }) {
    const std::string answer = ask(issues(), select);
    EXPECT_TRUE(answer.starts_with("error: ")) << select;
    EXPECT_TRUE(says(answer, advice)) << select;
  }
}

}  // namespace
}  // namespace weir::results::sql
