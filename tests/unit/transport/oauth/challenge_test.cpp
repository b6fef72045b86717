#include "weir/transport/oauth/challenge.hpp"

#include <gtest/gtest.h>

namespace weir::transport::oauth {
namespace {

TEST(Challenge, IsReadAmongOtherSchemesAndQuotedText) {
  EXPECT_EQ(parse_challenge(R"(Basic scope="no", Negotiate YQ==, bearer realm="a, scope=\"x\"", )"
                            R"(Scope = "r w",error=insufficient_scope, )"
                            R"(resource_metadata=https://a.test/m, DPoP error="no")"),
            (Challenge{"insufficient_scope", "r w", "https://a.test/m"}));
  EXPECT_EQ(parse_challenge(R"(Basic scope="no")"), Challenge());
  EXPECT_EQ(parse_challenge(R"(Bearer scope="cut\)").scope, "cut\\");
}

TEST(Challenge, ScopesAreSets) {
  EXPECT_EQ(scope_union("a  b", "c a "), "a b c");
  EXPECT_TRUE(scope_covers("a b", "b"));
  EXPECT_FALSE(scope_covers("ab", "b"));
}

}  // namespace
}  // namespace weir::transport::oauth
