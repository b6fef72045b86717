#include "weir/catalog/search/index.hpp"

#include <algorithm>
#include <future>

#include <gtest/gtest.h>

#include "unit/catalog/search/sample.hpp"

namespace weir::search {
namespace {

std::string best(std::string_view query, const Index& index = sample_index()) {
  const auto hits = index.search(query, 1);
  return hits.empty() ? "" : index.names()[hits[0].tool];
}

TEST(SearchIndex, FindsWordsInAnyInflectionAndIdentifierStyle) {
  EXPECT_EQ(best("sending emails"), "sendEmail");
  EXPECT_EQ(best("readFile"), "read_file");
  EXPECT_EQ(best("key vault"), "keyvault_rotate");
  EXPECT_EQ(best("sepia"), "t3");
}

TEST(SearchIndex, TellsOneFromMany) {
  EXPECT_EQ(best("my invoices"), "list_invoices");
  EXPECT_EQ(best("my invoice"), "get_invoice");
}

TEST(SearchIndex, KnowsSynonymsAndTopics) {
  EXPECT_EQ(best("erase that bill"), "delete_invoice");
  EXPECT_EQ(best("will I need an umbrella?"), "weather");
}

TEST(SearchIndex, CrossesLanguagesBothWays) {
  EXPECT_EQ(best("我想买火车票"), "t1");
  EXPECT_EQ(best("reserve a hotel"), "t2");
  EXPECT_EQ(best("帮我删除这张发票"), "delete_invoice");
  EXPECT_EQ(best("给Ada发邮件"), "sendEmail");
}

TEST(SearchIndex, ToleratesTypos) {
  EXPECT_EQ(best("waether"), "weather");
  EXPECT_EQ(best("delte invioce"), "delete_invoice");
  EXPECT_EQ(best("leather"), "");
}

TEST(SearchIndex, TakesAHintFromAValuesKind) {
  EXPECT_EQ(best("read https://example.com/file"), "read_webpage");
  EXPECT_EQ(best("read /srv/page.txt"), "read_file");
  EXPECT_EQ(best("tell ada@example.com"), "sendEmail");
}

TEST(SearchIndex, DoesNotLeadWithARemovalThatNobodyAskedFor) {
  EXPECT_EQ(best("invoice"), "get_invoice");
}

TEST(SearchIndex, PutsAnExactNameFirst) {
  const Index index = index_of(R"([
    {"name":"find_find","title":"Find","description":"Find, find and find."},
    {"name":"find","server":"a"}, {"name":"find","server":"b"}, {"name":"It"}, {"name":"it"}])");
  EXPECT_EQ(best("find", index), "a_find");
  EXPECT_EQ(best(" b_find\n", index), "b_find");
  EXPECT_EQ(best("B_FIND", index), "b_find");
  EXPECT_EQ(best("it", index), "it");
}

TEST(SearchIndex, TellsServersApart) {
  const Index index =
      index_of(R"([{"name":"list_issues","server":"gitlab"},{"name":"list_issues","server":"github"}])");
  EXPECT_EQ(best("my GitHub tickets", index), "github_list_issues");
  EXPECT_EQ(best("tickets", index), "gitlab_list_issues");
}

TEST(SearchIndex, RanksWithinTheLimit) {
  const Index index = sample_index();
  const auto hits = index.search("read an invoice", 100);
  ASSERT_GT(hits.size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(hits, std::greater(), &Hit::score));
  EXPECT_GT(hits.back().score, 0);
  EXPECT_EQ(index.search("read an invoice", 2).size(), 2);
  EXPECT_TRUE(index.search("read an invoice", 0).empty());
}

TEST(SearchIndex, FindsNothingInNothing) {
  for (const char* query : {"", "  ", "the of", "?!", "\xff\xfe", "zzzzzz"}) {
    EXPECT_EQ(best(query), "") << query;
  }
  EXPECT_EQ(best("weather", Index()), "");
  EXPECT_EQ(best("weather", index_of(R"([{}, {"name":7,"description":[],"inputSchema":"x"}])")), "");
}

TEST(SearchIndex, ReadsOnlyTheStartOfHugeText) {
  const std::string filler(1'000'000, 'x');
  const Index index = index_of(R"([{"name":"a","description":"otter )" + filler + R"( badger"}])");
  EXPECT_EQ(best("otter " + filler, index), "a");
  EXPECT_EQ(best(filler + " otter", index), "");
  EXPECT_EQ(best("badger", index), "");
}

TEST(SearchIndex, IsSearchedFromManyThreads) {
  const Index index = sample_index();
  std::vector<std::future<std::string>> answers(4);
  std::ranges::generate(answers, [&] { return std::async(std::launch::async, best, "waether", index); });
  for (auto& answer : answers) {
    EXPECT_EQ(answer.get(), "weather");
  }
}

}  // namespace
}  // namespace weir::search
