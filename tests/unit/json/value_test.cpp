#include "weir/json/value.hpp"

#include <random>

#include <gtest/gtest.h>

#include "weir/base/text.hpp"
#include "weir/json/build.hpp"
#include "weir/json/escape.hpp"

namespace weir::json {
namespace {

TEST(Json, KeepsTheSourceTextOfEveryValue) {
  const auto document =
      Document::of(R"( { "lot" : 92233720368547758301234 , "fee":2.50, "in":[ {} , [1] ] } )");
  EXPECT_EQ(document["lot"].raw(), "92233720368547758301234");
  EXPECT_EQ(document["lot"].key(), "lot");
  EXPECT_EQ(document["fee"].raw(), "2.50");
  EXPECT_EQ(document["in"].raw(), "[ {} , [1] ]");
  EXPECT_EQ(document["in"].at(1).raw(), "[1]");
  EXPECT_EQ(document["in"].compact(), "[{},[1]]");
  EXPECT_EQ(document.root().size(), 3);
}

TEST(Json, LookupsOfWhatIsAbsentChain) {
  const auto document = Document::of(R"({"a":null,"\u0062":1,"":2})");
  EXPECT_TRUE(document["a"].is_null());
  EXPECT_EQ(document["b"].integer(), 1);
  EXPECT_EQ(document[""].integer(), 2);
  EXPECT_EQ(document["c"]["d"].at(3).kind(), Kind::absent);
}

TEST(Json, AcceptsScalarsAtTheRoot) {
  for (const char* text : {"1", "-0.5e+3", "true", "null", R"("a\\x")", "\"\""}) {
    EXPECT_EQ(Document::of(fmt::format(" {}\n", text)).root().raw(), text);
  }
}

TEST(Json, RefusesWhatIsNotJson) {
  for (const char* text :
       {"",       " ",        "{",         "[1,]",    "[1 2]", "{\"a\"}",    "{\"a\":}",
        "[01]",   "[1.]",     "[nul]",     "[truex]", "{} {}", "[[1]",       "[1]]",
        "1 2",    "[\"a\"b]", "[,]",       "{1:2}",   "[}",    "\"\\x\"",    "\"\\u12\"",
        "\"\n\"", "\"\xff\"", "{\"a\":[}", "[{]}",    "[[]}]", "{\"a\":1,}", "{\"a\"x:1}"}) {
    EXPECT_FALSE(Document::parse(text)) << text;
  }
}

TEST(Json, AnErrorNamesItsPlace) {
  EXPECT_EQ(Document::parse("{\n  \"a\": tru\n}").error().message, "invalid JSON near line 2, column 8");
}

TEST(Json, RefusesNestingPastTheLimit) {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(Document::parse(nested(max_depth)));
  EXPECT_TRUE(contains(Document::parse(nested(1000000)).error().message, "limit of 256 levels"));
}

TEST(Json, ALoneSurrogateSurvivesDecoding) {
  const std::string source = R"("cut \ud83d, whole 🍵 한")";
  EXPECT_EQ(quote(Document::of(source).root().string()), source);
  EXPECT_EQ(unescape(R"(\ud83c\udf75\u00e9\/)"), "🍵é/");
}

TEST(Json, AnyTextSurvivesQuoting) {
  const std::vector<std::string> pieces = {"\\", "\"", "\n",          "\x01",
                                           "u",  "茶", "plain text ", std::string(1, '\0')};
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string text;
    for (auto left = random() % 200; left > 0; --left) {
      text += pieces[random() % pieces.size()];
    }
    ASSERT_EQ(Document::of(quote(text)).root().string(), text);
    ASSERT_EQ(quoted_size(text), quote(text).size());
  }
}

TEST(Json, EscapesAreReadAtAnyPlaceInALongText) {
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {R"(\")", "\""},    {R"(\\)", "\\"},           {R"(\/)", "/"}, {R"(\t)", "\t"},
      {R"(\u00e9)", "é"}, {R"(\ud83c\udf75)", "🍵"}, {"u", "u"},     {"한", "한"}};
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    std::string escaped;
    std::string text;
    for (const auto longest_run = 1 + (random() % 90); escaped.size() < 500;) {
      const std::string run(random() % longest_run, 'x');
      const auto& [spelling, meaning] = spellings[random() % spellings.size()];
      escaped += run + spelling;
      text += run + meaning;
    }
    ASSERT_EQ(unescape(escaped), text);
    ASSERT_EQ(Document::of(quote(text)).root().string(), text);
    ASSERT_EQ(find_bad_escape(escaped), std::string_view::npos);
    ASSERT_EQ(find_bad_escape(fmt::format(R"({0}\q{0})", escaped)), escaped.size());
  }
}

TEST(JsonBuild, EditsAnObjectWithoutReprintingIt) {
  const auto source = Document::of("{\"a\":1.10,\"b\":[\n1 ],\"c\":0,\"d\":1,\"c\":2}");
  EXPECT_EQ(Object(source.root()).set("c", "x").erase("d").set("e", source["none"]).set("f", true).text(),
            R"({"a":1.10,"b":[1],"c":"x","f":true})");
  EXPECT_EQ(Array().add(1).add(nullptr).add(Raw{"{}"}).add(0.5).text(), "[1,null,{},0.5]");
}

}  // namespace
}  // namespace weir::json
