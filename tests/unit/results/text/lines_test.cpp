#include "weir/results/text/lines.hpp"

#include <gtest/gtest.h>

#include "weir/results/text/display.hpp"

namespace weir::results::text {
namespace {

std::string select(std::string_view text, std::string_view range) {
  const auto slice = select_lines(text, range);
  return slice ? fmt::format("{}-{}/{} {}", slice->first, slice->last, slice->total, slice->text)
               : slice.error().message;
}

TEST(SelectLines, TakesEveryFormOfRange) {
  EXPECT_EQ(select("a\nb\nc\nd\n", "2-3"), "2-3/4 b\nc\n");
  EXPECT_EQ(select("a\nb\nc\nd\n", "2"), "2-2/4 b\n");
  EXPECT_EQ(select("a\nb\nc\nd\n", "3-"), "3-4/4 c\nd\n");
  EXPECT_EQ(select("a\nb\nc\nd\n", "-1"), "4-4/4 d\n");
  EXPECT_EQ(select("a\nb\nc\nd", "-2"), "3-4/4 c\nd");
  EXPECT_EQ(select("a\nb", "-50"), "1-2/2 a\nb");
  EXPECT_EQ(select("a\nb", " 2 - 90 "), "2-2/2 b");
}

TEST(SelectLines, GivesExactBytes) {
  EXPECT_EQ(select("x\r\nif (!ok)\r\n\treturn  -1;\r\ny", "2-3"), "2-3/4 if (!ok)\r\n\treturn  -1;\r\n");
}

TEST(SelectLines, ExplainsBadRanges) {
  for (const auto* range :
       {"", "-", "0", "0-3", "3-2", "-0", "x", "1-2-3", "1,2", "99999999999999999999999"}) {
    EXPECT_NE(select("a\nb\nc\n", range).find("is no range"), std::string::npos) << range;
  }
  EXPECT_EQ(select("a\nb\n", "3-"), "there is no line 3: the text has 2");
  EXPECT_EQ(select("", "-5"), "there is no line 1: the text has 0");
}

TEST(Line, WalksBothWays) {
  std::string seen;
  for (Line line = Line::last("\na\n\nb\n"); line; line.previous()) {
    seen += fmt::format("{}{} ", line.number(), line.text());
  }
  EXPECT_EQ(seen, "4b 3 2a 1 ");
  EXPECT_EQ(Line("a\nbc\nd").advance_to(4).text(), "bc");
  EXPECT_EQ(Line("a\nbc\nd").advance_to(5).number(), 3);
}

TEST(Display, DropsWhatOnlyATerminalReads) {
  EXPECT_EQ(as_displayed("\x1b[1;31mred\x1b[0m\x1b(B  \r"), "red");
  EXPECT_EQ(as_displayed("\x1b_bk;t=17\aone \x1b]8;;http://x\x1b\\link\x1b]8;;\x1b\\"), "one link");
  EXPECT_EQ(as_displayed(" 10%\r 50%\r100%\r\r"), "100%");
  EXPECT_EQ(as_displayed("\x1b[茶\x1b"), "茶");
}

TEST(Display, DropsTimestampsButNotIndentation) {
  for (const std::string stamp :
       {"2026-03-01T10:00:00.1234567Z ", "[2026-03-01 10:00:00,123] ", "Mar  1 10:00:00 ", "[10:00:00] ",
        "2026/03/01 10:00:00 ", "[   12.345678] ", "[job 2026-03-01T10:00:00Z] "}) {
    EXPECT_EQ(without_timestamps(stamp + "  at f"), "  at f") << stamp;
  }
  EXPECT_EQ(without_timestamps("2026-03-01 10:00:00,ada,7"), "2026-03-01 10:00:00,ada,7");
}

TEST(Display, ClipsBetweenCharactersAndCountsThem) {
  std::string tea;
  for (int i = 0; i < 100; ++i) {
    tea += "茶";
  }
  EXPECT_EQ(clip(tea, 7), "茶茶…[+98]");
  EXPECT_EQ(window(tea + "x" + tea, 300, 10), "[+99]…茶x茶茶…[+98]");
  EXPECT_EQ(clip("short", 3), "short");
}

}  // namespace
}  // namespace weir::results::text
