#include "weir/results/text/grep.hpp"

#include <gtest/gtest.h>

#include "unit/results/text/samples.hpp"
#include "weir/base/text.hpp"

namespace weir::results::text {
namespace {

Matches search(const std::string& text, std::string_view pattern) {
  return grep(text, Pattern::compile(pattern).value());
}

TEST(Grep, GivesNumbersAndContextAndMarksGaps) {
  const Matches matches = search(repeated("v{0}\n", 20), "^v(1|3|12)$");
  EXPECT_EQ(matches.count, 3);
  EXPECT_EQ(matches.body,
            "1: v1\n2- v2\n3: v3\n4- v4\n5- v5\n--\n10- v10\n11- v11\n12: v12\n13- v13\n14- v14\n");
  EXPECT_EQ(search("a\n", "b").body, "");
}

TEST(Grep, GivesLessContextToMoreMatches) {
  EXPECT_TRUE(search(repeated("v{0}\n", 50), "0$").body.starts_with("9- v9\n10: v10\n11- v11\n--\n"));
  EXPECT_TRUE(search(repeated("v{0}\n", 500), "0$").body.starts_with("10: v10\n20: v20\n"));
}

TEST(Grep, KeepsCodeExact) {
  EXPECT_EQ(search("if (!ok)\r\n\treturn  -1;\r\n", "-1;$").body, "1- if (!ok)\r\n2: \treturn  -1;\r\n");
}

TEST(Grep, IgnoresCaseUnlessThePatternHasCapitals) {
  EXPECT_EQ(search("Kiln\nkiln\nKILN\n", "kil\\S").count, 3);
  EXPECT_EQ(search("Kiln\nkiln\nKILN\n", "Kiln").count, 1);
}

TEST(Grep, ShowsWindowsOfALongLine) {
  const std::string filler(100'000, 'x');
  const Matches matches = search(filler + "zinc-41" + filler + "zinc-42", "zinc");
  EXPECT_EQ(matches.count, 1);
  EXPECT_TRUE(matches.body.starts_with("1: [+99834]…x"));
  EXPECT_TRUE(contains(matches.body, "xzinc-41x"));
  EXPECT_TRUE(matches.body.ends_with("xzinc-42\n"));
  EXPECT_LT(matches.body.size(), 1100);
  EXPECT_TRUE(search(filler, "x").body.ends_with("1: (more matches in this line)\n"));
}

TEST(Grep, SearchesALogAsItsViewShowsIt) {
  const std::string log = "10:00:00 \x1b[31mFAILED\x1b[0m fires\n";
  EXPECT_EQ(search(log, "^FAILED fires").body, "1: 10:00:00 FAILED fires\n");
}

TEST(Grep, GivesTheRefThatHoldsMatchedText) {
  EXPECT_TRUE(search(shop_snapshot(0), "vase 377$").body.starts_with("1508-   - button [ref=e378]"));
}

TEST(Pattern, ExplainsWhatIsWrong) {
  EXPECT_TRUE(Pattern::compile("f(x").error().message.starts_with("bad grep pattern: missing ): f(x."));
  EXPECT_TRUE(contains(Pattern::compile("a(?=b)").error().message, "no lookaround"));
  EXPECT_FALSE(Pattern::compile("((a{1000}){1000}){1000}"));
  EXPECT_FALSE(Pattern::compile("*a"));
  EXPECT_FALSE(Pattern::compile(""));
}

TEST(Pattern, DoesNotBacktrack) {
  EXPECT_FALSE(Pattern::compile("(a+)+$")->matches(std::string(100'000, 'a') + "!"));
}

}  // namespace
}  // namespace weir::results::text
