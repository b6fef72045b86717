#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

class ServerPages : public ShaperTest {
public:
  ServerPages() {
    call.followable = true;
    call.input_schema = json::Document::of(
        R"({"properties":{"state":{"type":"string"},"page":{"type":"integer"},"per_page":{"type":"integer","maximum":100}}})");
    call.arguments = json::Document::of(R"({"state":"open","per_page":30})");
  }

  /// A server that holds `total` records and says nothing about paging.
  static ServerPage serve(const json::Document& arguments, std::int64_t total) {
    const std::int64_t size = arguments["per_page"].integer().value();
    const std::int64_t start = (arguments["page"].integer().value_or(1) - 1) * size;
    const auto all = json::Document::of(tickets(total));
    json::Array records;
    for (std::int64_t i = start; i < std::min(total, start + size); ++i) {
      records.add(all.root().at(i));
    }
    return {arguments, text_result(records.text()).document()};
  }

  Reply shape_served(const ServerPage& page) const { return shape(json::Object(page.result.root())); }

  /// What the gateway does for `more`.
  Reply more(const Reply& page, std::int64_t total, std::size_t most_pages) const {
    const auto arguments = json::Object()
                               .add("result", page.id())
                               .add("more", true)
                               .add("sql", "select count(*), count(distinct id) from t");
    EXPECT_TRUE(asks_for_more(arguments.document().root()));
    const Recalled recalled = shaper->recall(with_arguments(arguments)).value();
    std::vector<ServerPage> pages = {recalled.page};
    for (auto next = recalled.next_arguments; next.root() && pages.size() < most_pages;) {
      pages.push_back(serve(next, total));
      next = next_page_arguments(recalled.call, pages.back()).value_or(json::Document());
    }
    return checked(shaper->shape_pages(recalled.call, pages));
  }
};

TEST_F(ServerPages, TheServersCursorSurvivesApartFromOurs) {
  call.input_schema =
      json::Document::of(R"({"properties":{"limit":{"type":"integer"},"cursor":{"type":"string"}}})");
  call.arguments = json::Document::of(R"({"limit":2})");
  const Reply page = shape_text(R"({"next_cursor":"abc123","total":553,"items":)" + tickets(300) + "}");
  EXPECT_EQ(page["rows"].string(), "1-10 of 300");
  EXPECT_EQ(page["upstream"].raw(), R"({"next_cursor":"abc123","total":553})");
  EXPECT_EQ(page["server_next_page"].raw(), R"({"cursor":"abc123"})");
  EXPECT_TRUE(next(page)["rows"].string().starts_with("11-"));
  restart();
  EXPECT_HAS(read(page, R"({"sql":"select count(*) from t"})")["partial"].string(),
             "300 of the server's 553");
}

TEST_F(ServerPages, AHugeServerCursorIsClippedOnlyWhenItCannotFit) {
  const std::string token = numbered(300, "c{0}");
  const std::string text = R"({"total":553,"next_cursor":")" + token + R"(","items":)" + tickets(300) + "}";
  EXPECT_HAS(shape_text(text).text, token);
  call.budget = smallest_budget;
  EXPECT_EQ(joined(read(shape_text(text), R"({"path":"next_cursor"})")), token);
}

TEST_F(ServerPages, AFullPageWithNoSignalIsPossiblyPartial) {
  const Reply full = shape_served(serve(call.arguments, 70));
  EXPECT_HAS(full["partial"].string(), "possibly");
  EXPECT_EQ(full["server_next_page"].raw(), R"({"page":2})");
  EXPECT_FALSE(shape_served(serve(call.arguments, 29))["partial"]);
}

TEST_F(ServerPages, MoreJoinsThePagesAndSaysWhetherThatIsAll) {
  const Reply page = shape_served(serve(call.arguments, 100));
  restart();
  const Reply some = more(page, 100, 2);
  EXPECT_EQ(some.line(1), "[60,60]");
  EXPECT_TRUE(some["partial"]);
  EXPECT_EQ(some["server_next_page"].raw(), R"({"page":3})");

  restart();
  const Reply all = more(some, 100, 10);
  EXPECT_EQ(all.line(1), "[100,100]");
  EXPECT_FALSE(all["partial"] || all["server_next_page"]);
  EXPECT_TRUE(all["complete"]);
}

TEST_F(ServerPages, AnEmptyLastPageCompletesTheList) {
  const Reply all = more(shape_served(serve(call.arguments, 30)), 30, 10);
  EXPECT_EQ(all.line(1), "[30,30]");
  EXPECT_TRUE(all["complete"]);
}

TEST_F(ServerPages, FollowingFromALaterPageIsStillPartial) {
  call.arguments = json::Document::of(R"({"per_page":30,"page":2})");
  const Reply rest = more(shape_served(serve(call.arguments, 100)), 100, 10);
  EXPECT_EQ(rest.line(1), "[70,70]");
  EXPECT_TRUE(rest["partial"]);
}

TEST_F(ServerPages, AFailedPageEndsTheJoinAsPartial) {
  const std::vector<ServerPage> pages = {serve(call.arguments, 100),
                                         {json::Object(call.arguments.root()).add("page", 2).document(),
                                          text_result("rate limit").add("isError", true).document()}};
  const Reply page = checked(shaper->shape_pages(call, pages));
  EXPECT_EQ(page["rows"].string(), "1-30 of 30");
  EXPECT_TRUE(page["partial"]);
  EXPECT_EQ(page["server_next_page"].raw(), R"({"page":2})");
}

TEST_F(ServerPages, OneRecordMoreSettlesWhetherAPageIsAll) {
  const json::Document raised = probe(call).value();
  EXPECT_EQ(raised.root().raw(), R"({"state":"open","per_page":31})");

  const Reply exactly = shape_served(serve(raised, 30));
  EXPECT_TRUE(exactly["complete"]);
  EXPECT_FALSE(exactly["partial"] || exactly["server_next_page"]);

  const Reply beyond = shape_served(serve(raised, 31));
  EXPECT_EQ(beyond["rows"].string(), "1-30 of 30");
  EXPECT_HAS(beyond["partial"].string(), "the server has more");
  restart();
  EXPECT_EQ(more(beyond, 31, 10).line(1), "[31,31]");
}

TEST_F(ServerPages, NoProbeWhereItWouldShiftThePageOrPassTheMaximum) {
  for (const char* arguments : {R"({"per_page":30,"page":2})", R"({"per_page":100})", "{}"}) {
    call.arguments = json::Document::of(arguments);
    EXPECT_FALSE(probe(call)) << arguments;
    EXPECT_FALSE(call.view.probed_limit);
  }
}

}  // namespace
}  // namespace weir::results
