#include "unit/results/sql/asking.hpp"

namespace weir::results::sql {
namespace {

std::string answer_to(std::string_view select) {
  return ask(records_of(R"([
    {"n": 1, "state": "OPEN", "title": "État", "at": "2026-03-01T10:00:00Z", "tags": ["a"], "by": {"bot": true, "name": "x"}},
    {"n": 2, "state": "DONE", "title": "a.b", "at": "2026-03-02T10:00:00Z", "tags": [], "why": "late"}])"),
             select);
}

TEST(Pitfalls, AreRefusedWithWhatToWrite) {
  for (const auto& [select, advice] : std::vector<std::pair<const char*, const char*>>{
           {"select n from t where at > 2026-03-01", "single quotes: '2026-03-01'"},
           {"select at - at from t", "julianday(a) - julianday(b)"},
           {"select cast(at as date) from t", "write date(x)"},
           {"select date(at, '-1 week') from t", "no date modifier '-1 week'"},
           {"select n from t order by 'n' desc", R"(double quotes: "n")"},
           {"select sum('n') from t", R"(double quotes: "n")"},
           {"select n from t where 'state' = 'OPEN'", R"(double quotes: "state")"},
           {"select year(at) from t", "strftime('%Y', x)"},
           {"select n from t, json_each(tags) e where e.value.name = 1", "e.value->>'$.name'"}}) {
    const std::string answer = answer_to(select);
    EXPECT_TRUE(answer.starts_with("error: ") && says(answer, advice)) << answer;
  }
}

TEST(Pitfalls, AreNotedBesideTheAnswer) {
  for (const auto& [select, note] : std::vector<std::pair<const char*, const char*>>{
           {"select n from t where state = 'open'", R"([] "state" has 'OPEN')"},
           {"select n from t where at <= '2026-03-02'", "[[1]] '2026-03-02' is the start of that day"},
           {"select n from t where why != 'late'", R"([] "why" is null in 1 of the rows)"},
           {"select n from t where why = 'null'",
            R"([] "why" is null in 1 of the rows, which 'null' does not)"},
           {"select n from t where why in ('x', '')", R"(which '' does not match; write: "why" is null)"},
           {"select n from t where title = 'état'", R"([] "title" has 'État')"},
           {"select n from t where state not in (select why from t)", "[] not in matches nothing"},
           {"select sum(n) / count(*) from t", "[[1]] / drops the fraction"},
           {"select max(length(tags)) from t", R"(json_array_length("tags"))"}}) {
    EXPECT_TRUE(says(answer_to(select), note));
  }
}

TEST(Pitfalls, LeaveAloneWhatCanOnlyMeanOneThing) {
  for (const char* condition :
       {"why = null", "not n != null or n = 1", "title like 'ét_t'", R"("by"->'name' = 'x')",
        R"("by"->>'bot' = 'true')", "state = 'OPEN'", "why != 'late' or why is null", "n * 1.0 / 2 < 1",
        "date(at, '+1 day', 'start of day') <= '2026-03-02'", "'OPEN' = state"}) {
    EXPECT_EQ(answer_to(fmt::format("select n from t where {}", condition)), "[[1]]") << condition;
  }
}

}  // namespace
}  // namespace weir::results::sql
