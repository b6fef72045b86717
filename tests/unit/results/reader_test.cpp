#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

using Reading = ShaperTest;

TEST_F(Reading, TheDefinitionIsSmallFlatAndReadOnly) {
  const auto tool = json::Document::of(std::string(read_tool_definition()));
  EXPECT_LE(tokens::count(read_tool_definition()), 300U);
  EXPECT_TRUE(tool["name"].is(read_tool_name));
  EXPECT_TRUE(tool["annotations"]["readOnlyHint"].is_true());
  EXPECT_TRUE(tool["inputSchema"]["properties"]["cursor"]);
  for (const json::Value property : tool["inputSchema"]["properties"]) {
    EXPECT_TRUE(property["type"].is_string());
    EXPECT_EQ(property["type"].is("array"), property["items"].is_object());
  }
}

TEST_F(Reading, ArgumentsAreReadLeniently) {
  const Reply page = shape_text(tickets(200));
  const std::string expected = read(page, R"({"fields":["id","state"]})").body;
  EXPECT_TRUE(expected.starts_with("[\"id\",\"state\"]\n[1,\"open\"]"));
  for (const char* options :
       {R"({"fields":"id, state"})", R"({"fields":"[\"id\",\"state\"]"})",
        R"({"fields":["id","state"],"sql":"","cursor":null,"full":false,"wait_for_previous":true})"}) {
    EXPECT_EQ(read(page, options).body, expected) << options;
  }
  EXPECT_EQ(read(json::Object().add("result", page["cursor"])).body, next(page).body);
  EXPECT_EQ(read(json::Object().add("cursor", page["cursor"]).add("fields", "id,state")).body, expected);
  EXPECT_EQ(read(page, "{}").body, page.body);
}

TEST_F(Reading, MistakesGetErrorsThatSayWhatToSend) {
  const Reply page = shape_text(tickets(200));
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {R"({"feilds":"id"})", "did you mean fields"},
      {R"({"fields":"titel"})", "title"},
      {R"({"path":"[0].bdoy"})", "body"},
      {R"({"sql":"select 1","grep":"x"})", "sql and grep cannot go together"},
      {R"({"sql":{"q":1}})", "sql cannot be an object"},
      {R"({"since":"r0000000"})", "no result r0000000"},
      {R"({"cursor":"Y3Vyc29y"})", "server's own"}};
  for (const auto& [options, advice] : mistakes) {
    const Reply reply = read(page, options);
    EXPECT_TRUE(reply.is_error()) << options;
    EXPECT_TRUE(reply.text.starts_with("Error: "));
    EXPECT_HAS(reply.text, advice);
  }
  EXPECT_HAS(read(json::Object()).text, "give cursor, or result");
  call.budget = smallest_budget;
  EXPECT_TRUE(read(json::Object().add("result", page.id()).add(source_code(900), 1)).is_error());
}

TEST_F(Reading, PathNarrowsTheOtherOptions) {
  const Reply page = shape_text(json::Object()
                                    .add("log", source_code(3000))
                                    .add("open", json::Raw{tickets(90)})
                                    .add("shut", json::Raw{tickets(7)})
                                    .text());
  EXPECT_EQ(read(page, R"({"path":"shut","sql":"select count(*) from t"})").line(1), "[7]");
  EXPECT_EQ(read(page, R"({"path":"log","lines":"2"})").body, "\treturn  -1;\n");
  EXPECT_HAS(read(page, R"({"path":"log","grep":"ok2999"})").body, "5997:");
  EXPECT_EQ(read(page, R"({"path":"open"})")["rows"].string(), "1-10 of 90");
  EXPECT_EQ(joined(read(page, R"({"path":"open","full":true})")), tickets(90));
  EXPECT_EQ(read(page, R"({"path":"shut[].id"})").body, "[1,2,3,4,5,6,7]");
  EXPECT_HAS(read(page, R"({"grep":"glaze-88-"})").body, R"(["open[87].body",)");
}

TEST_F(Reading, GrepGivesRowsWithThePlaceOfTheMatch) {
  const Reply page = shape_text(tickets(200));
  const Reply found = read(page, R"({"grep":"glaze-17-end","fields":"id"})");
  EXPECT_EQ(found["matches"].string(), "1 of 200 records");
  EXPECT_EQ(found.line(0), R"(["id","_path","_match"])");
  EXPECT_TRUE(found.line(1).starts_with(R"([17,"[16].body",)"));
  EXPECT_HAS(found.line(1), "glaze-17-end");
  EXPECT_EQ(read(page, R"({"grep":"\"login\":\"user17\"","fields":"id"})").line(1).substr(0, 4), "[17,");
  EXPECT_EQ(read(page, R"({"grep":"zinc"})")["matches"].string(), "none");
}

TEST_F(Reading, ResultsJoinById) {
  const Reply many = shape_text(tickets(200));
  const Reply few = shape_text(tickets(20));
  EXPECT_EQ(
      read(many, fmt::format(R"json({{"sql":"select count(*) from t join {} u using (id)"}})json", few.id()))
          .line(1),
      "[20]");
}

TEST_F(Reading, RepeatedSnapshotsAreBoundedAndTheirChangeIsFound) {
  const auto snapshot = [](int clicks) {
    return "- main [ref=e0]:\n" + numbered(1500, "  - link \"Item {0}\" [ref=e{0}]\n") +
           fmt::format("  - button \"Clicked {}\" [ref=e9999]\n", clicks);
  };
  Reply before = shape_text(snapshot(0));
  for (int click = 1; click <= 3; ++click) {
    const Reply after = shape_text(snapshot(click));
    const Reply changes = read(after, fmt::format(R"({{"since":"{}"}})", before.id()));
    EXPECT_LE(tokens::count(after.text), 1000U);
    EXPECT_LE(tokens::count(changes.text), 200U);
    EXPECT_HAS(changes.body, fmt::format("Clicked {}", click));
    EXPECT_HAS(read(after, R"({"grep":"Item 1234"})").body, "[ref=e1234]");
    before = after;
  }
}

TEST_F(Reading, DocumentsOnOneLineAreComparedByValue) {
  const auto document = [](int heat) {
    return json::Object().add("heat", heat).add("notes", source_code(3000)).text();
  };
  const Reply before = shape_text(document(900));
  const Reply changes = read(shape_text(document(1200)), fmt::format(R"({{"since":"{}"}})", before.id()));
  EXPECT_HAS(changes.body, R"(["heat",1200])");
  EXPECT_LE(tokens::count(changes.text), 200U);
}

TEST_F(Reading, AStringLargerThanAPageIsPagedInside) {
  const std::string body = numbered(9000, "word{0:05} ");
  const Reply page = shape_text(json::Object().add("body", body).text());
  EXPECT_HAS(page.body, "…[+");
  const Reply first = read(page, R"({"path":"body"})");
  EXPECT_EQ(first["bytes"].string(), fmt::format("1-{} of 90000", first.body.size()));
  EXPECT_EQ(joined(first), body);
}

TEST_F(Reading, ARowOrHeaderLargerThanAPageIsPagedInside) {
  const std::string key = numbered(900, "k{0}");
  const std::string row = json::Array().add(source_code(300)).text();
  const Reply page = shape_text(json::Array()
                                    .add(json::Object().add(key, source_code(300)))
                                    .add(json::Object().add(key, source_code(3000)))
                                    .text());
  call.budget = smallest_budget;
  const Reply first = read(json::Object().add("result", page.id()).add("fields", key));
  EXPECT_EQ(joined(first), json::Array().add(key).text() + row + json::Array().add(source_code(3000)).text());
}

TEST_F(Reading, EveryKindOfCursorSurvivesARestart) {
  const Reply page = shape_text(tickets(900));
  for (const char* options :
       {"{}", R"({"full":true})", R"({"sql":"select id, body from t order by id desc"})",
        R"({"fields":"body"})", R"({"grep":"glaze"})", R"({"path":"[].body","full":true})",
        R"({"lines":"1"})"}) {
    const Reply first = read(page, options);
    const Reply second = next(first);
    EXPECT_LE(first["cursor"].string().size(), 24U);
    restart();
    shape_text(tickets(100));
    EXPECT_FALSE(second.is_error()) << second.text;
    EXPECT_EQ(next(first).text, second.text) << options;
  }
}

TEST_F(Reading, ACursorNeverGivesOtherData) {
  const Reply page = shape_text(tickets(900));
  const Reply shuffled = read(page, R"json({"sql":"select id, body from t order by random()"})json");
  EXPECT_FALSE(next(shuffled).is_error());
  shaper->release_memory();
  EXPECT_HAS(next(shuffled).text, "now gives other rows");
  for (const char* made_up : {".tzzzz", ".fzzzzzz", ".qaaaaaaa1", ".t1-zzz", ".f1-1"}) {
    EXPECT_HAS(read(json::Object().add("cursor", page.id() + made_up)).text, "no page has the cursor");
  }
}

TEST_F(Reading, OtherCallersDoNotPushOutTheResultThatOneIsReading) {
  const std::string own = call.caller;
  // Only what is still in memory can go on with a random order.
  const Reply shuffled =
      read(shape_text(tickets(900)), R"json({"sql":"select id, body from t order by random()"})json");
  for (int other = 0; other < 100; ++other) {
    call.caller = std::to_string(other);
    ASSERT_FALSE(next(shape_text(tickets(900))).is_error());
  }
  call.caller = own;
  EXPECT_FALSE(next(shuffled).is_error());
}

TEST_F(Reading, AnotherCallerReadsNothingEvenFromMemory) {
  const Reply page = shape_text(tickets(900));
  EXPECT_FALSE(next(page).is_error());
  call.caller = "eve";
  EXPECT_HAS(next(page).text, "there is no result");
  const Reply own = shape_text(tickets(100));
  EXPECT_TRUE(read(own, fmt::format(R"({{"sql":"select * from {}"}})", page.id())).is_error());
}

TEST_F(Reading, AnExpiredResultNamesItsCall) {
  store::MemoryStore small({.max_bytes = 150000});
  shaper = std::make_unique<Shaper>(small);
  call.arguments = json::Document::of(R"({"state":"open"})");
  const Reply page = shape_text(tickets(200));
  EXPECT_FALSE(next(page).is_error());
  shape_text(tickets(201));
  EXPECT_HAS(next(page).text, R"(has expired. It came from the call list_tickets {"state":"open"})");
}

TEST_F(Reading, AQueryWhoseCursorCannotBeKeptOffersNone) {
  const Reply page = shape_text(tickets(900));
  store.is_full = true;
  const Reply answer = read(page, R"({"fields":"body"})");
  EXPECT_FALSE(answer["cursor"]);
  EXPECT_HAS(answer["next"].string(), "not kept");
  EXPECT_EQ(original(page), tickets(900));
}

TEST_F(Reading, ACountSaysWhichRowsItCounted) {
  const char* count = R"j({"sql":"select count(*) from t"})j";
  const Reply document =
      read(shape_text(R"({"id":1,"body":")" + numbered(9000, "w{0} ") + R"(","notes":)" + tickets(9) + '}'),
           count);
  EXPECT_EQ(document.line(1), "[1]");
  EXPECT_EQ(document["notes"].string(), R"(The document is one row; add path "notes" for that list's rows.)");

  const Reply groups = read(shape_text(R"([{"region":"eu","tickets":)" + tickets(200) + "}]"), count);
  EXPECT_EQ(groups.line(1), "[200]");
  EXPECT_EQ(groups["path"].string(), "[].tickets[]");
}

}  // namespace
}  // namespace weir::results
