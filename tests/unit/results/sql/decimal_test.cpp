#include "weir/results/sql/decimal.hpp"

#include <gtest/gtest.h>

namespace weir::results::sql {
namespace {

TEST(Decimal, OrdersByValueThenByBytes) {
  const std::vector<std::string_view> ascending = {"-1e30",
                                                   "-100000000000000000001",
                                                   "-2",
                                                   "-.5",
                                                   "-0",
                                                   "0",
                                                   "0.0",
                                                   "1e-9",
                                                   "0.05",
                                                   "007",
                                                   "7",
                                                   "7.0",
                                                   "7.000000000000000000001",
                                                   "1E1",
                                                   "99",
                                                   "100000000000000000001",
                                                   "1e30",
                                                   "",
                                                   "1,5",
                                                   "1e",
                                                   "a"};
  for (std::size_t i = 0; i < ascending.size(); ++i) {
    for (std::size_t j = 0; j < ascending.size(); ++j) {
      EXPECT_EQ(compare_by_number(ascending[i], ascending[j]) <=> 0, i <=> j)
          << ascending[i] << ' ' << ascending[j];
    }
  }
}

TEST(Decimal, KnowsWhereSixtyFourBitsEnd) {
  EXPECT_FALSE(is_huge_integer("9223372036854775807"));
  EXPECT_FALSE(is_huge_integer("-9223372036854775808"));
  EXPECT_TRUE(is_huge_integer("9223372036854775808"));
  EXPECT_TRUE(is_huge_integer("-9223372036854775809"));
}

}  // namespace
}  // namespace weir::results::sql
