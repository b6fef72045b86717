#include <thread>

#include <sqlite3.h>

#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20U;
constexpr std::chrono::minutes ample{1};

Source numbers() {
  return generated(1000, R"({{"n":{0}}})");
}

TEST(Sandbox, RunsNothingButOneSelect) {
  const Source table = numbers();
  for (const char* statement :
       {"", "delete from t", "pragma table_info(t)", "attach ':memory:' as other", "create table u(a)",
        "vacuum", "explain select 1", "select 1; select 2", "with a as (select 1) delete from t",
        "with a as (select 1) update sqlite_master set name = 'x'", "select load_extension('none')",
        "select fts3_tokenizer('simple')", "select * from pragma_database_list", "select * from dbstat",
        "select * from sqlite_stmt"}) {
    EXPECT_TRUE(ask(table, statement).starts_with("error: ")) << statement;
  }
  EXPECT_TRUE(says(ask(table, std::string("select 1\0 where 0", 17)), "only one read-only SELECT"));
  EXPECT_TRUE(says(ask(table, "select " + std::string(200000, '1')), "longer than the limit"));
}

TEST(Sandbox, EndsAnEndlessQueryAndAHugeJoin) {
  for (const char* select :
       {"with recursive c(n) as (select 1 union all select n + 1 from c) select max(n) from c",
        "select count(*) from t a, t b, t c, t d"}) {
    EXPECT_TRUE(
        says(ask(numbers(), select, {.time = std::chrono::milliseconds(20)}), "time limit of 0.02 s"));
  }
}

TEST(Sandbox, BoundsTheAnswer) {
  EXPECT_TRUE(says(ask(numbers(), "select * from t a, t b", {.time = ample, .answer_bytes = megabyte}),
                   "limit of 1 MB"));
}

TEST(Sandbox, BoundsMemory) {
  const Limits limits{.time = ample, .memory_bytes = 4 * megabyte};
  for (const char* select :
       {"select a.n from t a, t b, t c order by random()", "select length(randomblob(1e8))",
        "select count(distinct a.n || '-' || b.n || '-' || c.n) from t a, t b, t c"}) {
    EXPECT_TRUE(says(ask(numbers(), select, limits), "memory limit of 4 MB")) << select;
  }
  EXPECT_EQ(ask(numbers(), "select sum(length(hex(zeroblob(100000 + n)))) from t", limits), "[[200999000]]");
}

bool can_use_much_memory() {
  sqlite3* connection = nullptr;
  sqlite3_open(":memory:", &connection);
  const int status = sqlite3_exec(connection, "select randomblob(8000000)", nullptr, nullptr, nullptr);
  sqlite3_close(connection);
  return status == SQLITE_OK;
}

TEST(Sandbox, LeavesOtherConnectionsAlone) {
  std::thread other([] { EXPECT_TRUE(can_use_much_memory()); });
  const FindSource find = [](std::string_view) -> Result<Source> {
    EXPECT_TRUE(can_use_much_memory());
    return numbers();
  };
  EXPECT_TRUE(says(ask(numbers(), "select t.n from t, rk3x9q2m order by random()",
                       {.time = ample, .memory_bytes = megabyte}, find),
                   "memory limit"));
  other.join();
  EXPECT_TRUE(can_use_much_memory());
}

}  // namespace
}  // namespace weir::results::sql
