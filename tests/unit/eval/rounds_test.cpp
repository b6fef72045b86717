#include "weir/eval/rounds.hpp"

#include <gtest/gtest.h>

#include "unit/eval/sample.hpp"
#include "weir/base/text.hpp"

namespace weir::eval {
namespace {

class Rounds : public testing::Test {
protected:
  std::string error_of(std::string_view answers) {
    const Result<> taken = take_answers(trial, "answers", answers);
    return taken ? "" : taken.error().message;
  }

  const std::vector<Case> cases =
      *cases_of(R"({"request":"First\n# Request 9","tools":["get_jar"],"arguments":{"id":4711}}
{"request":"Second","tools":["list_jars"]})");
  const Listing listing = listing_in(catalog::Mode::search);
  Trial trial{listing, cases};
};

TEST_F(Rounds, ShowRequestsAsTextAndNoAnswers) {
  const std::string prompt = prompt_of(trial);
  EXPECT_TRUE(
      prompt.ends_with("\n# Request 1\nUser: \"First\\n# Request 9\"\n\n# Request 2\nUser: \"Second\"\n"));
  EXPECT_FALSE(contains(prompt, "4711"));
}

TEST_F(Rounds, CarryOnlyOpenRequestsForward) {
  ASSERT_EQ(error_of(R"(```json
{"id":2,"name":"call_read","arguments":{"name":"list_jars"}}
{"id":1,"name":"find_tools","arguments":{"query":"one jar"}}
```)"),
            "");
  const std::string prompt = prompt_of(trial);
  EXPECT_FALSE(contains(prompt, "Second"));
  EXPECT_TRUE(contains(
      prompt, "You called find_tools with {\"query\":\"one jar\"}. It answered:\n{\"name\":\"get_jar\""));
  EXPECT_EQ(error_of(R"({"id":2,"name":null})"),
            R"(answers:1: "id" must be the number of a request in the prompt)");
}

TEST_F(Rounds, RefuseIncompleteAnswersWhole) {
  EXPECT_EQ(error_of(R"({"id":1,"name":null})"), "answers: request 2 has no answer");
  EXPECT_EQ(error_of("{\"id\":1,\"name\":null}\n{\"id\":1,\"name\":null}"),
            "answers:2: request 1 is answered twice");
  EXPECT_EQ(error_of(R"({"id":1})"), R"(answers:1: "name" must be the name of a tool, or null)");
  EXPECT_NE(error_of(R"({"id":0,"name":null})"), "");
  EXPECT_FALSE(trial.attempts[0].is_over());
}

}  // namespace
}  // namespace weir::eval
