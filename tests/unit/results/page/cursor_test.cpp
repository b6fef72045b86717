#include "weir/results/page/cursor.hpp"

#include <gtest/gtest.h>

namespace weir::results {
namespace {

TEST(Cursor, ReadsWhatItWrites) {
  const Cursor cursor = {new_result_id(), view_name("select 1"), {.index = 83, .within = 70000}};
  const Cursor parsed = Cursor::parse(cursor.text()).value();
  EXPECT_EQ(parsed.result, cursor.result);
  EXPECT_EQ(parsed.view, cursor.view);
  EXPECT_EQ(parsed.position, cursor.position);
  EXPECT_EQ((Cursor{"rk3x9q2m", "t", {.index = 83}}.text()), "rk3x9q2m.t2b");
}

TEST(Cursor, RefusesAnythingElse) {
  for (const char* text : {"", ".", "rk3x9q2m", "rk3x9q2m.", "rk3x9q2m.t", "rk3x9q2m.x1", "rk3x9q2m.t01",
                           "rk3x9q2m.t1-", "rk3x9q2m.t-1", "rk3x9q2m.t1+2", "rk3x9q2m.q1", "rk3x9q2m.t1.2",
                           "xk3x9q2m.t1", "rk3x9q2m.tzzzzzzzzzzzzzzzzzzzz"}) {
    EXPECT_FALSE(Cursor::parse(text)) << text;
  }
}

}  // namespace
}  // namespace weir::results
