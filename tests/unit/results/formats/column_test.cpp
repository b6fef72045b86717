#include "weir/results/formats/column.hpp"

#include <gtest/gtest.h>

#include "unit/results/formats/reading.hpp"
#include "weir/base/text.hpp"

namespace weir::results::formats {
namespace {

/// The cells between bars as JSON, and then any note.
std::string typed(std::string_view cells, const std::string& name = "x") {
  Column column(name);
  for (const std::string_view cell : split(cells, '|')) {
    column.observe(cell);
  }
  const std::string note = column.settle(std::nullopt);
  std::string out;
  for (const std::string_view cell : split(cells, '|')) {
    column.append_json(out, cell);
    out += ' ';
  }
  return std::string(trim(out + note));
}

TEST(Column, IsNumericOnlyWhenAllItsValuesAre) {
  EXPECT_EQ(typed("1|2.50||-3e-7|1.234"), "1 2.50 null -3e-7 1.234");
  EXPECT_EQ(typed("1|two"), R"("1" "two")");
  EXPECT_EQ(typed("1|N/A|#DIV/0!"), "1 null null Marks such as N/A read as null");
  EXPECT_EQ(typed("NA|EU"), R"("NA" "EU")");
  EXPECT_EQ(typed("TRUE|false"), "true false");
}

TEST(Column, KeepsCodesAsText) {
  EXPECT_EQ(typed("007|12"), R"("007" "12")");
  EXPECT_EQ(typed("+14155550123"), R"("+14155550123")");
  EXPECT_EQ(typed("4155550123", "Phone Number"), R"("4155550123")");
  EXPECT_EQ(typed("12e345|5"), R"("12e345" "5")");
  EXPECT_EQ(typed("1234567890123456789"), R"("1234567890123456789")");
  EXPECT_EQ(typed("1.10|1.9", "version"), R"("1.10" "1.9")");
  EXPECT_EQ(typed("10.0.0.1|192.168.100.200"), R"("10.0.0.1" "192.168.100.200")");
  EXPECT_EQ(typed("1|2", "user_id"), "1 2");
}

TEST(Column, ReadsNumbersThatHaveOneMeaning) {
  EXPECT_EQ(typed("1.234,50|2,5|7"), "1234.50 2.5 7 Read as numbers with a decimal comma");
  EXPECT_EQ(typed("1,234.50|1,234|(5)|−2|.5"), "1234.50 1234 -5 -2 0.5 Read as numbers with a decimal point");
  EXPECT_EQ(typed("１２.５０|－３．５|4"), "12.50 -3.5 4 Read as numbers with a decimal point");
  EXPECT_EQ(typed("1 234|1'000|5-"), "1234 1000 -5 Read as numbers with a decimal point");
  EXPECT_EQ(typed("$1.50|-$2"), "1.50 -2 Read as numbers with a decimal point, in $");
  EXPECT_EQ(typed("1,5 %|2%"), "1.5 2 Read as numbers with a decimal comma, in %");
  EXPECT_EQ(typed("$1|€2"), R"("$1" "€2")");
}

TEST(Column, SaysWhyAmbiguousValuesStayText) {
  EXPECT_TRUE(typed("1,234|12").starts_with(R"("1,234" "12" Left as text, since 1,234 could be)"));
  EXPECT_TRUE(typed("01/02/2024").starts_with(R"("01/02/2024" Dates left as text, since day or month)"));
  EXPECT_TRUE(typed("1/25/24").starts_with(R"("1/25/24" Dates left as text, since their years)"));
}

TEST(Column, LearnsTheDecimalMarkFromItsNeighbours) {
  const auto data = read("a;b\n1.234;2,5\n");
  EXPECT_EQ(data->document.root().raw(), R"([{"a":1234,"b":2.5}])");
  EXPECT_EQ(data->notes, std::vector<std::string>{R"(Read as numbers with a decimal comma: "a", "b".)"});
  EXPECT_EQ(json_of("a,b\n\"1,234\",2.5\n"), R"([{"a":1234,"b":2.5}])");
}

TEST(Column, RewritesDatesThatHaveOneMeaning) {
  for (const char* cells :
       {"25/01/2024|3/2/2024", "1/25/2024|02/03/2024", "25.01.2024|03.02.2024", "2024/1/25|2024/02/03",
        "25-Jan-2024|3 February 2024", "Jan 25, 2024|Feb. 3, 2024", "2024年1月25日|2024年2月3日"}) {
    EXPECT_EQ(typed(cells), R"("2024-01-25" "2024-02-03" Dates rewritten as YYYY-MM-DD)") << cells;
  }
  EXPECT_EQ(typed("1/25/2024 12:05 AM|1/25/2024 1:05:09 PM"),
            R"("2024-01-25 00:05" "2024-01-25 13:05:09" Dates rewritten as YYYY-MM-DD)");
  EXPECT_EQ(typed("2024-01-25T10:00:00.5+01:00"), R"("2024-01-25T10:00:00.5+01:00")");
  EXPECT_EQ(typed("31/02/2024"), R"("31/02/2024")");
}

}  // namespace
}  // namespace weir::results::formats
