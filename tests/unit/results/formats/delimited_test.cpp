#include <random>

#include <gtest/gtest.h>

#include "unit/results/formats/reading.hpp"
#include "weir/json/build.hpp"

namespace weir::results::formats {
namespace {

constexpr std::string_view clean =
    R"([{"code":"007","name":"Ann Lee","score":2.50},{"code":"12","name":"Bo","score":-3}])";

TEST(Delimited, GivesTheCleanAnswerHoweverItWasSaved) {
  for (const char* text : {
           "code,name,score\n007,Ann Lee,2.50\n12,Bo,-3\n",
           "\uFEFFcode,name,score\r\n007,Ann Lee,2.50\r\n12,Bo,-3",
           "code,name,score\r007,Ann Lee,2.50\r12,Bo,-3\r",
           "code;name;score\n007;Ann Lee;2,50\n12;Bo;-3\n",
           "code\tname\tscore\n007\tAnn Lee\t2.50\n12\tBo\t-3\n",
           "code|name|score\n007|Ann Lee|2.50\n12|Bo|-3\n",
           "sep=:\r\ncode:name:score\n007:Ann Lee:2.50\n12:Bo:-3\n",
           "\n\ncode,name,score\n\n007,Ann Lee,2.50\n,,\n12,Bo,-3\n,,\n\n",
           "code,name,score,,\n007,Ann Lee,2.50,,\n12,Bo,-3,,\n",
           ",code,name,score\n,007,Ann Lee,2.50\n,12,Bo,-3\n",
           "code,name,score\n007,Ann Lee,2.50,\n12,Bo,-3,\n",
           "code , name    , score\n007  , Ann Lee , 2.50\n12   , Bo      , -3\n",
           "\"code\",\"name\",\"score\"\n\"007\",\"Ann Lee\",\"2.50\"\n\"12\",\"Bo\",\"-3\"",
           "code,name,score\n007,Ann Lee,2.50\ncode,name,score\n12,Bo,-3\n",
           "Scores,,\nExported,2024-01-05,\n,,\ncode,name,score\n007,Ann Lee,2.50\n12,Bo,-3\n",
           "# one, two, three\ncode,name,score\n007,Ann Lee,2.50\n12,Bo,-3\n",
           "| code | name | score |\n|:--|---|--:|\n| 007 | Ann Lee | 2.50 |\n| 12 | Bo | -3 |\n",
           (" code | name    | score\n------+---------+------\n 007  | Ann Lee | 2.50\n 12   | Bo      | "
            "-3\n(2 rows)\n"),
           "+--+--+--+\n|code|name|score|\n+--+--+--+\n|007|Ann Lee|2.50|\n|12|Bo|-3|\n+--+--+--+\n",
       }) {
    EXPECT_EQ(json_of(text), clean) << text;
  }
}

TEST(Delimited, KeepsTitleAndFooter) {
  const auto data = read("Scores, by name\n\ncode,name,score\n007,Ann Lee,2.50\n12,Bo,-3\n(2 rows)\n");
  EXPECT_EQ(data->document.root().raw(), clean);
  EXPECT_EQ(data->format, Format::csv);
  EXPECT_EQ(data->before, "Scores, by name");
  EXPECT_EQ(data->after, "(2 rows)");
}

TEST(Delimited, NamesEveryColumnOnce) {
  EXPECT_EQ(json_of(",a,a,a_2\n0,1,2,3\n"), R"([{"column_1":0,"a":1,"a_2":2,"a_2_2":3}])");
  EXPECT_EQ(json_of("land,2023,2024\nPeru,1,2\n"), R"([{"land":"Peru","2023":1,"2024":2}])");
}

TEST(Delimited, ReadsQuotes) {
  EXPECT_EQ(json_of("n,text\n1,\"a,\n\"\"b\"\"\"\n2,c\n"),
            R"([{"n":1,"text":"a,\n\"b\""},{"n":2,"text":"c"}])");
  EXPECT_EQ(json_of("n,text\n1,5\" disk\n2,c\n"), R"([{"n":1,"text":"5\" disk"},{"n":2,"text":"c"}])");
  EXPECT_EQ(json_of("n\ttext\n1\t\"Hi\" all\n2\tc\n"), R"([{"n":1,"text":"\"Hi\" all"},{"n":2,"text":"c"}])");
  EXPECT_EQ(json_of("n,text\n0,a\n1,\"Hi\" all\n2,\"c\"\n"), "text");
  EXPECT_EQ(json_of("n,text\n0,a\n1,\"never closed\n2,c\n"), "text");
}

TEST(Delimited, LosesNoCellOfARaggedRow) {
  const auto data = read("a,b,c\n1,,3\n4,5\n6,7,8,9\n1,2,3\n");
  EXPECT_EQ(
      data->document.root().raw(),
      R"([{"a":1,"b":null,"c":3,"column_4":null},{"a":4,"b":5},{"a":6,"b":7,"c":8,"column_4":9},{"a":1,"b":2,"c":3}])");
  EXPECT_EQ(data->notes,
            std::vector<std::string>{"Rows with more cells than the header may be shifted: 1, first [2]."});
}

TEST(Delimited, SetsATotalApart) {
  const auto data = read("id,n\n1,1\n2,2\nTotal,3\n");
  EXPECT_EQ(data->document.root().raw(), R"([{"id":1,"n":1},{"id":2,"n":2}])");
  EXPECT_EQ(data->after, "Total | 3");
  EXPECT_EQ(read("kind,n\nused,1\ntotal,2\nused,3\ntotal,4\n")->document.root().size(), 4);
}

TEST(Delimited, JudgesTheWholeTextAndNotOnlyItsStart) {
  const std::string table = "a,b\n" + repeated("1,2\n", 10000);
  EXPECT_EQ(read(table)->document.root().size(), 10000);
  EXPECT_FALSE(read(table + repeated("then prose follows\n", 5000)));
}

TEST(Delimited, ReturnsAnyQuotedCellExactly) {
  std::mt19937 random(7);
  const std::vector<std::string> pieces = {"a", ",", ";", "\"", "\n", "\r\n", " ", "\t", "|", "é", "\\", "1"};
  for (int round = 0; round < 100; ++round) {
    std::string text = "n,text\n";
    json::Array expected;
    for (int row = 0; row < 5; ++row) {
      std::string cell = "x";
      text += std::to_string(row) + ",\"x";
      for (auto size = random() % 8; size > 0; --size) {
        const std::string& piece = pieces[random() % pieces.size()];
        cell += piece;
        text += piece == "\"" ? "\"\"" : piece;
      }
      text += "\"\n";
      expected.add(json::Object().add("n", row).add("text", cell));
    }
    ASSERT_EQ(json_of(text), expected.text()) << text;
  }
}

TEST(MarkdownTable, ReadsEscapesAndRemarks) {
  const auto data = read("## Found\n\na | b\n--- | ---\nx \\| y | \"q\n| 2\n\nTwo rows.");
  EXPECT_EQ(data->document.root().raw(), R"([{"a":"x | y","b":"\"q"},{"b":"2"}])");
  EXPECT_EQ(data->format, Format::markdown_table);
  EXPECT_EQ(data->before, "## Found");
  EXPECT_EQ(data->after, "Two rows.");
  EXPECT_EQ(json_of("|a|b|\n|-|-|\n|1|2|\n\n|c|d|\n|-|-|\n|3|4|\n"), "text");
}

}  // namespace
}  // namespace weir::results::formats
