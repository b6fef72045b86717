// Which results become pages, and what their first page shows.
#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

using Shaping = ShaperTest;

TEST_F(Shaping, SmallResultsAreUntouched) {
  EXPECT_TRUE(is_untouched(text_result(tickets(2))));
  EXPECT_TRUE(
      is_untouched(text_result("kiln is cool").add("structuredContent", json::Object().add("ms", 4))));
  EXPECT_TRUE(is_plainly_small({}, {}, text_result("ok").document().root()));
  EXPECT_FALSE(is_plainly_small({}, {.sql = "select 1"}, text_result("ok").document().root()));
  EXPECT_FALSE(is_plainly_small(smallest_budget, {}, text_result("1\n2\n3\n4\n5\n6").document().root()));
}

TEST_F(Shaping, WithinBudgetOnlyListsAreShaped) {
  EXPECT_TRUE(is_untouched(text_result(source_code(200))));
  EXPECT_TRUE(is_untouched(text_result(
      R"({"title":"Kiln","description":"All about it","owner":"ada","panels":)" + tickets(20) + "}")));
  EXPECT_FALSE(is_untouched(text_result(tickets(20))));
}

TEST_F(Shaping, AListThatFitsStaysWhenItIsAFileOrAScriptReadsIt) {
  call.arguments = json::Document::of(R"({"filePath":"/srv/tickets.json"})");
  EXPECT_TRUE(is_untouched(text_result(tickets(20))));
  call.arguments = {};
  call.budget.read_by_scripts = true;
  EXPECT_TRUE(is_untouched(text_result(tickets(20))));
  EXPECT_FALSE(is_untouched(text_result(tickets(200))));
}

TEST_F(Shaping, ShapingThatSavesLittleIsSkipped) {
  EXPECT_TRUE(is_untouched(text_result(
      '[' + numbered(40, R"("the quick brown fox {0} jumps over the lazy dog at noon {0}")", ",") + ']')));
  EXPECT_TRUE(store.recent("ada", 10)->empty());
}

TEST_F(Shaping, OtherKindsOfResultAndAppsAreUntouched) {
  EXPECT_TRUE(is_untouched(text_result(tickets(200)).add("resultType", "input_required")));
  EXPECT_TRUE(is_untouched(
      text_result(tickets(200)).add("_meta", json::Raw{R"({"ui":{"resourceUri":"ui://board"}})"})));
}

TEST_F(Shaping, AShortListShowsEveryRow) {
  const Reply page = shape_text(tickets(30));
  EXPECT_EQ(page["rows"].string(), "1-30 of 30");
  EXPECT_TRUE(page["truncated"].is_false());
  EXPECT_FALSE(page["cursor"]);
  EXPECT_EQ(page["same"]["state"].string(), "open");
  EXPECT_LE(tokens::count(page.text), 2000U);
}

TEST_F(Shaping, ALongListShowsTenRowsAndPagesTheRest) {
  const auto pages = follow(shape_text(tickets(900)));
  EXPECT_EQ(pages[0]["rows"].string(), "1-10 of 900");
  EXPECT_LE(tokens::count(pages[0].text), 1000U);
  EXPECT_TRUE(pages[0]["omitted"] && pages[0]["next"]);
  EXPECT_FALSE(pages[1]["omitted"] || pages[1]["next"]);
  std::int64_t id = 0;
  for (const Reply& page : pages) {
    const auto lines = page.lines();
    EXPECT_EQ(lines[0], pages[0].line(0));
    EXPECT_EQ(page["truncated"].is_true(), &page != &pages.back());
    for (const std::string_view row : std::span(lines).subspan(1)) {
      EXPECT_EQ(json::Document::of(std::string(row)).root().at(0).integer(), ++id);
    }
  }
  EXPECT_EQ(id, 900);
}

TEST_F(Shaping, DigitsSurviveTablesAndQueries) {
  const Reply page =
      shape_text('[' + numbered(900, R"({{"lot":9223372036854775{0:03},"fee":{0}.50}})", ",") + ']');
  EXPECT_EQ(page.line(1), "[9223372036854775001,1.50]");
  EXPECT_EQ(read(page, R"({"sql":"select lot, fee from t where lot = 9223372036854775783"})").line(1),
            "[9223372036854775783,783.50]");
}

TEST_F(Shaping, NullAndEmptyAndTheWordNullStayApart) {
  const std::string list = R"([{"t":null},{"t":""},{"t":"null"},{}])";
  call.view.fields = {"t"};
  const Reply page = shape_text(list);
  EXPECT_EQ(page.body, "[\"t\"]\n[null]\n[\"\"]\n[\"null\"]\n[null]");
  EXPECT_EQ(original(page), list);
}

TEST_F(Shaping, ItemsThatAreLeftOutAreCountedAtTheirPath) {
  call.view.max_rows = 20;
  const Reply page = shape_text(R"({"pegs":[)" + numbered(70, "{0}", ",") + "]}");
  EXPECT_EQ(page["rows"].string(), "1-20 of 70");
  EXPECT_EQ(page["path"].string(), "pegs");
  EXPECT_EQ(next(page).line(1), "[21]");
}

TEST_F(Shaping, SourceCodeIsExactSlicesOfTheWholeBudget) {
  const std::string code = source_code(3000);
  const Reply page = shape_text(code);
  EXPECT_GT(tokens::count(page.text), 7500U);
  EXPECT_TRUE(page.body.ends_with('\n'));
  EXPECT_EQ(page["lines"].string(), fmt::format("1-{} of 6000", page.lines().size() - 1));
  EXPECT_HAS(page["next"].string(), "read full before writing");
  EXPECT_EQ(joined(page), code);
}

TEST_F(Shaping, ALogOpensWithItsFailure) {
  const std::string steps = numbered(900, "2026-03-01T10:00:00Z INFO step {0} passed\n");
  const Reply page = shape_text(steps + "2026-03-01T10:00:01Z ERROR kiln door is open\n" + steps);
  EXPECT_HAS(page.body, "kiln door is open");
  EXPECT_TRUE(page["truncated"].is_true());
  EXPECT_LE(tokens::count(page.text), 1000U);
}

TEST_F(Shaping, ALargeDocumentIsOutlined) {
  const std::string essay = numbered(9000, "word{0} ");
  const Reply page = shape_text(json::Object()
                                    .add("title", "Kiln")
                                    .add("spec", json::Object().add("heat", 1200).add("notes", essay))
                                    .add("tickets", json::Raw{tickets(100)})
                                    .text());
  EXPECT_EQ(page.line(1), R"(["title","Kiln"])");
  EXPECT_EQ(page.line(2), R"(["spec.heat",1200])");
  EXPECT_HAS(page.line(3), R"(["spec.notes","word1 word2)");
  EXPECT_HAS(page.line(4),
             "KB, 100 items, the first with title=Ticket 1 says that the kiln …, id, state, user, body]");
  EXPECT_TRUE(page["truncated"].is_true());
  EXPECT_HAS(page["next"].string(), "read full before writing");
  EXPECT_EQ(joined(read(page, R"({"path":"spec.notes"})")), essay);
}

TEST_F(Shaping, ADocumentThatIsMostlyOneListGetsItsTableAndItsOtherMembers) {
  const Reply page = shape_text(R"({"title":"Kiln","description":"All about it","owner":"ada","panels":)" +
                                tickets(200) + "}");
  EXPECT_EQ(page["path"].string(), "panels");
  EXPECT_EQ(page["rows"].string(), "1-10 of 200");
  EXPECT_HAS(page.envelope.root().raw(), R"("title":"Kiln")");
  EXPECT_HAS(page["next"].string(), "read full before writing");
  EXPECT_HAS(read(page, R"({"path":"."})").body, R"(["owner","ada"])");
  EXPECT_EQ(read(page, R"({"path":".","sql":"select owner from t"})").line(1), R"(["ada"])");
}

TEST_F(Shaping, EveryUnitOfTheBudgetHolds) {
  call.budget = {.bytes = 10000, .lines = 256};
  for (const std::string& text : {numbered(400, "ab\n"), numbered(5000, "茶"), numbered(4000, "\x01\"")}) {
    const Reply page = shape_text(text);
    EXPECT_TRUE(page["truncated"].is_true());
    EXPECT_EQ(original(page), text);
  }
}

TEST_F(Shaping, CharactersAreNeverSplit) {
  call.budget = smallest_budget;
  const std::string text = numbered(600, "茶🍵");
  for (const Reply& page : follow(shape_text(text))) {
    EXPECT_TRUE(page.body.starts_with("茶") || page.body.starts_with("🍵"));
    EXPECT_TRUE(page.body.ends_with("茶") || page.body.ends_with("🍵"));
  }
}

TEST_F(Shaping, AnErrorShowsItsStartAndItsCause) {
  const std::string text =
      "Request failed\n" + numbered(9000, "  at frame{0} (app.js:{0})\n") + "Caused by: zinc-41";
  const Reply page = shape(text_result(text).add("isError", true));
  EXPECT_TRUE(page.is_error());
  EXPECT_TRUE(page["error"]);
  EXPECT_TRUE(page.body.starts_with("Request failed\n"));
  EXPECT_TRUE(page.body.ends_with("Caused by: zinc-41"));
  EXPECT_HAS(page.body, "\n…[+");
  EXPECT_EQ(original(page), text);
  EXPECT_TRUE(is_untouched(text_result(tickets(10)).add("isError", true)));
}

TEST_F(Shaping, AnUnwritableStoreGivesAPageWithNoHandle) {
  store.is_full = true;
  for (const std::string& text : {source_code(3000), tickets(900)}) {
    const Reply page = shape_text(text);
    EXPECT_FALSE(page["result"] || page["cursor"]);
    EXPECT_TRUE(page["truncated"].is_true());
    EXPECT_HAS(page["next"].string(), "the rest was not kept");
    EXPECT_GT(tokens::count(page.text), 7000U);
  }
  EXPECT_TRUE(is_untouched(text_result(tickets(20))));
}

TEST_F(Shaping, OwnLinesAlwaysHaveAnEnvelopeAndArePagedBetweenLines) {
  EXPECT_EQ(checked(shaper->page_lines(call, "{\"name\":\"peek\"}")).text,
            "{\"truncated\":false}\n{\"name\":\"peek\"}");
  call.budget = smallest_budget;
  const std::string lines = numbered(100, R"({{"name":"tool_{0}","via":"call_read"}})", "\n");
  const Reply first = checked(shaper->page_lines(call, lines));
  restart();
  for (const Reply& page : follow(first)) {
    EXPECT_TRUE(page.body.starts_with("{\"name\""));
  }
  EXPECT_EQ(joined(first), lines);
}

using Views = ShaperTest;

TEST_F(Views, FieldsApplyToSmallResultsAndLaterPages) {
  call.view.fields = {"id", "user.login"};
  EXPECT_EQ(shape_text(tickets(1)).body, "[\"id\",\"user.login\"]\n[1,\"user1\"]");
  const Reply page = shape_text(tickets(3000));
  restart();
  EXPECT_EQ(follow(page).back().lines().back(), R"([3000,"user3000"])");
}

TEST_F(Views, SqlGivesAnAggregateAndKeepsTheOriginal) {
  call.view.sql = "select count(*) n from t";
  const Reply page = shape_text(tickets(3));
  EXPECT_EQ(page.body, "[\"n\"]\n[3]");
  EXPECT_EQ(original(page), tickets(3));
}

TEST_F(Views, AFailingViewStillGivesTheResult) {
  call.view.sql = "select titel from t";
  const Reply page = shape_text(tickets(3));
  EXPECT_FALSE(page.is_error());
  EXPECT_HAS(page["view_failed"].string(), "title");
  EXPECT_EQ(page["rows"].string(), "1-3 of 3");
  EXPECT_EQ(original(page), tickets(3));
}

TEST_F(Views, TailShowsTheLastLines) {
  call.view.tail_lines = 2;
  const Reply page = shape_text("one\ntwo\nthree\n");
  EXPECT_EQ(page.body, "two\nthree\n");
  EXPECT_EQ(page["lines"].string(), "2-3 of 3");
  EXPECT_TRUE(page["truncated"].is_true());
  EXPECT_TRUE(is_untouched(text_result("one\ntwo\n")));
}

TEST_F(Views, DropLeavesOutFieldsOfListsAndOfDocuments) {
  call.view.drop = {"title", "user"};
  EXPECT_LACKS(shape_text(tickets(3)).body, "Ticket");
  const Reply page = shape_text(R"({"id":7,"title":"Kiln","user":{"login":"ada"},"heat":1.50})");
  EXPECT_EQ(page.body, R"({"id":7,"heat":1.50})");
  EXPECT_EQ(page["dropped"].string(), "title user");
}

TEST_F(Views, ThoseThatDoNotApplyLeaveAResultUntouched) {
  call.view = {.fields = {"id"}, .max_rows = 5};
  EXPECT_TRUE(is_untouched(text_result("no tickets today")));
  EXPECT_TRUE(is_untouched(text_result(tickets(9)).add("isError", true)));
  call.view = {.max_rows = 5};
  EXPECT_TRUE(is_untouched(text_result(R"([{"id":1},{"id":2}])")));
}

TEST_F(Views, AToolThatIsNeverStoredLeavesNothing) {
  call.view.store = false;
  const Reply page = shape_text(tickets(900));
  EXPECT_FALSE(page["result"] || page["cursor"]);
  EXPECT_HAS(page["next"].string(), "never stored");
  EXPECT_TRUE(store.recent("ada", 10)->empty());
}

}  // namespace
}  // namespace weir::results
