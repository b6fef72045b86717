#include "weir/base/text.hpp"

#include <gtest/gtest.h>

#include "weir/base/utf8.hpp"

namespace weir {
namespace {

using Strings = std::vector<std::string>;

TEST(Text, SplitsIdentifiersInEveryStyle) {
  EXPECT_EQ(identifier_words("getHTTPStatus_v2"), (Strings{"get", "http", "status", "v2"}));
  EXPECT_EQ(identifier_words("API-post-page.id"), (Strings{"api", "post", "page", "id"}));
  EXPECT_EQ(identifier_words("listURLsByIDs"), (Strings{"list", "urls", "by", "ids"}));
}

TEST(Text, MatchesGlobs) {
  EXPECT_TRUE(matches_glob("*", ""));
  EXPECT_TRUE(matches_glob("get_*_by*", "get_user_by_id"));
  EXPECT_FALSE(matches_glob("ab*ba", "aba"));
  EXPECT_FALSE(matches_glob("get", "get_user"));
}

TEST(Text, SuggestsTheNearestNames) {
  const Strings names = {"budget", "fields", "user.login", "exempt"};
  EXPECT_EQ(nearest("feilds", names), Strings{"fields"});
  EXPECT_EQ(nearest("LOGIN", names), Strings{"user.login"});
  EXPECT_EQ(nearest("zzz", names), Strings{});
}

TEST(Utf8, CutsBetweenCharacters) {
  EXPECT_EQ(utf8::prefix("茶🍵", 6), "茶");
  EXPECT_EQ(utf8::prefix("茶🍵", 2), "");
  EXPECT_EQ(utf8::length("茶🍵"), 2);
}

TEST(Utf8, CleansOthersBytes) {
  EXPECT_EQ(utf8::repair("a\xff茶"), "a\uFFFD茶");
  EXPECT_EQ(utf8::printable("\x1b[2J\n茶"), "\\x1b[2J\\x0a茶");
}

}  // namespace
}  // namespace weir
