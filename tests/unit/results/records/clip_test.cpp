#include "weir/results/records/clip.hpp"

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"

namespace weir::results::records {
namespace {

std::string clip(const std::string& text, std::size_t width) {
  std::string out;
  append_clipped(out, json::Document::of(text).root(), width);
  return out;
}

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  while (count-- > 0) {
    all += text;
  }
  return all;
}

TEST(Clip, CountsTheCharactersLeftOut) {
  EXPECT_EQ(clip('"' + times(100, "a") + '"', 40), '"' + times(40, "a") + "…[+60]\"");
  EXPECT_EQ(clip('"' + times(100, "茶") + '"', 40), '"' + times(32, "茶") + "…[+68]\"");
  EXPECT_EQ(clip('"' + times(100, R"(\ud83c\udf75)") + '"', 8), '"' + times(8, "🍵") + "…[+92]\"");
}

TEST(Clip, CutsAtTheEndOfALineOrAWord) {
  EXPECT_EQ(clip(R"("Fix the kiln door\r\n)" + times(80, "a") + '"', 40), "\"Fix the kiln door…[+82]\"");
  EXPECT_EQ(clip('"' + times(20, "seven77 ") + '"', 50), '"' + times(5, "seven77 ") + "seven77…[+113]\"");
}

TEST(Clip, KeepsWhatIsHardlyLongerThanTheMarker) {
  const std::string text = '"' + times(50, "a") + '"';
  EXPECT_EQ(clip(text, 40), text);
}

TEST(Clip, KeepsDigits) {
  EXPECT_EQ(clip("9223372036854775783000.500", 1), "9223372036854775783000.500");
}

TEST(Clip, CountsElementsAndMembers) {
  EXPECT_EQ(clip(array_of(70, "#"), 10), R"([1,2,3,4,5,"…[+65]"])");
  EXPECT_EQ(clip('{' + numbered(9, R"("k#": #)") + '}', 10), R"({"k1":1,"k2":2,"…[+7]":null})");
}

TEST(Clip, KeepsAnIdentifierInAnArrayWhole) {
  const std::string id = '"' + times(30, "a1b2") + '"';
  EXPECT_EQ(clip('[' + id + ',' + id + ']', 20), '[' + id + R"(,"…[+1]"])");
}

}  // namespace
}  // namespace weir::results::records
