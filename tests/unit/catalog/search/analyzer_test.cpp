#include "weir/catalog/search/analyzer.hpp"

#include <gtest/gtest.h>

namespace weir::search {
namespace {

std::string words(std::string_view text) {
  std::string joined;
  for (const Token& token : Analyzer().tokens(text)) {
    joined += token.text + '|';
  }
  return joined;
}

Token first(std::string_view text) {
  return Analyzer().tokens(text).at(0);
}

TEST(SearchAnalyzer, SplitsAndFolds) {
  EXPECT_EQ(words("listURLs by-ID.v2"), "list|urls|by|id|v2|");
  EXPECT_EQ(words("Café ＰＤＦ Привет"), "cafe|pdf|привет|");
  EXPECT_EQ(words("读取JSON文件"), "读|取|json|文|件|");
  EXPECT_EQ(words("a\xff"
                  "b\xed\xa0\xbd"
                  "c"),
            "a|b|c|");
}

TEST(SearchAnalyzer, KeepsKnownBrandsWhole) {
  EXPECT_EQ(words("searchYouTube pullRequest"), "search|youtube|pull|request|");
}

TEST(SearchAnalyzer, PairsWordsAcrossEmptyOnesButNotPunctuation) {
  EXPECT_EQ(first("list the jars").pair, first("list_jar").pair);
  EXPECT_EQ(first("jam jar").pair, first("jamjar").spelling);
  EXPECT_EQ(first("list, jar").pair, 0);
}

TEST(SearchAnalyzer, GivesAPhraseOneMeaning) {
  EXPECT_EQ(first("pull requests").meaning->senses, first("PR").meaning->senses);
  EXPECT_EQ(first("合并请求").meaning->senses, first("PR").meaning->senses);
  EXPECT_NE(first("合并").meaning->senses, first("PR").meaning->senses);
}

TEST(SearchAnalyzer, MakesNoWordOutOfTwo) {
  EXPECT_NE(first("I'd").meaning, first("id").meaning);
}

TEST(SearchAnalyzer, KeepsListedFormsOfOneStemApart) {
  EXPECT_EQ(first("markets").meaning, first("market").meaning);
  EXPECT_NE(first("marketing").meaning, first("market").meaning);
  EXPECT_EQ(first("deleting").meaning, first("delete").meaning);
}

}  // namespace
}  // namespace weir::search
