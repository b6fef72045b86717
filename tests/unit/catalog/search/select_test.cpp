#include "weir/catalog/search/select.hpp"

#include <algorithm>

#include <gtest/gtest.h>

#include "unit/catalog/search/sample.hpp"

namespace weir::search {
namespace {

using Names = std::vector<std::string>;

Names selected(std::string_view message, std::size_t limit, const std::vector<KeywordRule>& rules = {}) {
  const Index index = sample_index();
  const Selection selection = select_tools(index, message, rules, limit);
  Names names;
  for (const std::size_t tool : selection.tools) {
    names.push_back(index.names()[tool]);
  }
  std::ranges::sort(names);
  return selection.is_fallback ? Names{"all " + std::to_string(names.size())} : names;
}

TEST(Select, GivesEachStepItsTool) {
  EXPECT_EQ(selected("List the customer's invoices, check the weather and then email Ada.", 3),
            (Names{"list_invoices", "sendEmail", "weather"}));
  EXPECT_EQ(selected("先查火车票，然后订酒店", 2), (Names{"t1", "t2"}));
}

TEST(Select, LeavesOutUnlikelyTools) {
  EXPECT_EQ(selected("What is the weather like?", 12), (Names{"weather"}));
}

TEST(Select, FallsBackToEveryTool) {
  for (const char* message : {"", "Hello!", "Anyone would like that", "xylophone"}) {
    EXPECT_EQ(selected(message, 3), (Names{"all 11"})) << message;
  }
}

TEST(Select, KeepsWhatRulesNameBeyondTheLimit) {
  const std::vector<KeywordRule> rules = {{{"quarter close", "结账"}, {"*_invoice*", "t3"}},
                                          {{"", "?"}, {"*"}}};
  const Names named{"delete_invoice", "get_invoice", "list_invoices", "t3"};
  EXPECT_EQ(selected("The Quarter closes soon", 1, rules), named);
  EXPECT_EQ(selected("月底结账", 0, rules), named);
  EXPECT_EQ(selected("close the quarter, weather allowing", 1, rules), (Names{"weather"}));
}

TEST(Select, MatchesRulesOnWholeWords) {
  const std::vector<KeywordRule> rules = {{{"pr"}, {"t3"}}};
  EXPECT_EQ(selected("two PRs", 0, rules), (Names{"t3"}));
  EXPECT_EQ(selected("a prism", 0, rules), (Names{"all 11"}));
}

}  // namespace
}  // namespace weir::search
