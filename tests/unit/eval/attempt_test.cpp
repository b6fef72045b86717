#include "weir/eval/attempt.hpp"

#include <gtest/gtest.h>

#include "unit/eval/sample.hpp"
#include "weir/base/text.hpp"

namespace weir::eval {
namespace {

using catalog::Mode;

/// Each call is a turn.
std::string outcome(const Listing& listing, const std::vector<Call>& calls) {
  const auto cases = cases_of(R"({"request":"Show jar 7","tools":["get_jar"],"arguments":{"id":7}})");
  Attempt attempt(listing, cases->front());
  for (const Call& each : calls) {
    attempt.take_turn({&each, 1});
  }
  if (!attempt.is_over()) {
    return "open";
  }
  return attempt.mistake().empty() ? "right" : attempt.mistake();
}

TEST(Attempt, JudgesTheToolAndItsArguments) {
  const Listing raw = raw_listing();
  EXPECT_EQ(outcome(raw, {call("get_jar", R"({"id":7})")}), "right");
  EXPECT_EQ(outcome(raw, {call("list_jars", "{}")}), "called list_jars instead of get_jar");
  EXPECT_EQ(outcome(raw, {call("get_jar", R"({"id":8})")}), "called get_jar, but id is 8, not 7");
  EXPECT_TRUE(contains(outcome(raw, {call("get_jar", "{}")}), "required"));
  EXPECT_TRUE(contains(outcome(raw, {call("get_jar", "[]")}), "not a JSON object"));
  EXPECT_TRUE(contains(outcome(raw, {call("find_tools", "{}")}), "none of the listed tools"));
}

TEST(Attempt, CountsAnActionAsItsOriginalTool) {
  EXPECT_EQ(outcome(listing_in(Mode::merged), {call("jars", R"({"action":"get_jar","id":7})")}), "right");
}

TEST(Attempt, ScoresTheFirstCallAfterItsLookups) {
  const Listing search = listing_in(Mode::search);
  const Call find = call("find_tools", R"({"query":"jar"})");
  const Call read = call("call_read", R"({"name":"get_jar","arguments":{"id":7}})");
  EXPECT_EQ(outcome(search, {find}), "open");
  EXPECT_EQ(outcome(search, {find, find, find, read}), "right");
  EXPECT_EQ(outcome(search, {find, find, find, find}), "was still looking for a tool after 3 turns");
  EXPECT_TRUE(contains(outcome(search, {call("call_read", R"({"name":"get_jar"})")}), "refused"));
  EXPECT_TRUE(contains(outcome(search, {find, call("get_jar", R"({"id":7})")}), "none of the listed tools"));
}

TEST(Attempt, KnowsWhenNoCallIsRight) {
  const auto cases = cases_of(R"({"request":"Hello","tools":[]})");
  const Listing raw = raw_listing();
  Attempt silent(raw, cases->front());
  silent.take_turn({});
  EXPECT_TRUE(silent.is_over());
  EXPECT_EQ(silent.mistake(), "");
  Attempt eager(raw, cases->front());
  eager.take_turn(std::vector{call("list_jars", "{}")});
  EXPECT_EQ(eager.mistake(), "called list_jars instead of nothing");
}

}  // namespace
}  // namespace weir::eval
