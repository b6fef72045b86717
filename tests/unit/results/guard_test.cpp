#include "unit/results/shaper_fixture.hpp"

namespace weir::results {
namespace {

class Guard : public ShaperTest {
public:
  /// Empty if the write may go ahead.
  std::string refusal_of(const json::Item& body) const {
    const Call write = with_arguments(json::Object().add("id", 7).add("body", body));
    const auto refusal = shaper->refuse_clipped(write);
    return refusal ? checked(*refusal).text : "";
  }

  Reply follow_advice(const std::string& refusal) const {
    const std::size_t start = refusal.find("{\"result\"");
    return read(
        json::Object(json::Document::of(refusal.substr(start, refusal.rfind('}') + 1 - start)).root()));
  }
};

json::Document row(const Reply& page, std::size_t line) {
  return json::Document::of(page.line(line));
}

TEST_F(Guard, AClippedCellIsRefusedWithTheCallForItsWholeValue) {
  const std::string title = row(shape_text(tickets(200)), 3).root().at(1).string();
  ASSERT_TRUE(contains(title, "…[+")) << title;
  restart();
  const std::string refusal = refusal_of("Now: " + title + " (edited)");
  EXPECT_HAS(refusal, "was not made");
  EXPECT_EQ(follow_advice(refusal).body, json::Document::of(tickets(3)).root().at(2)["title"].string());
}

TEST_F(Guard, AnOutlineCannotBeWrittenBack) {
  const std::string note = numbered(9000, "word{0} ");
  const Reply page =
      shape_text(json::Object().add("note", note).add("tickets", json::Raw{tickets(100)}).text());
  EXPECT_EQ(joined(follow_advice(refusal_of(row(page, 1).root().at(1)))), note);
  EXPECT_EQ(joined(follow_advice(refusal_of(json::Object().add("tickets", row(page, 2).root().at(1))))),
            tickets(100));
}

TEST_F(Guard, APartialPageOrAGapCannotBeWrittenBack) {
  const Reply page = shape_text(source_code(3000));
  EXPECT_EQ(joined(follow_advice(refusal_of(page.text))), source_code(3000));
  EXPECT_EQ(refusal_of(page.body), "");
  EXPECT_NE(refusal_of(shape(text_result(source_code(4000)).add("isError", true)).body), "");
}

TEST_F(Guard, AWindowOfALongLineCannotBeWrittenBack) {
  const Reply page = shape_text(numbered(20000, "word{0} ") + "zinc-41");
  const std::string window = read(page, R"({"grep":"zinc-41"})").body;
  ASSERT_TRUE(contains(window, "]…")) << window;
  EXPECT_NE(refusal_of(window), "");
}

TEST_F(Guard, OnlyLiveMarkersAreRefused) {
  const std::string title = row(shape_text(tickets(200)), 1).root().at(1).string();
  EXPECT_EQ(refusal_of("Pages mark what they cut, as in abc…[+38]."), "");
  EXPECT_EQ(refusal_of("the door of the yard"), "");
  call.caller = "eve";
  EXPECT_EQ(refusal_of(title), "");
}

TEST_F(Guard, AFileThatHoldsAMarkerItselfCanBeWrittenBack) {
  const std::string file = source_code(3000) + "// Long titles end as in: Proxy settings are…[+38]\n";
  shape_text(file);
  EXPECT_EQ(refusal_of(file), "");
}

TEST_F(Guard, TheQuickCheckSeesEscapedMarkers) {
  EXPECT_TRUE(may_hold_clipped(json::Document::of(R"({"a":"x\u2026[+3]"})").root()));
  EXPECT_TRUE(may_hold_clipped(json::Document::of(R"({"a":"x\u2026[\u002B3]"})").root()));
  EXPECT_FALSE(may_hold_clipped(json::Document::of(R"({"a":"x[+3] and so on"})").root()));
}

}  // namespace
}  // namespace weir::results
