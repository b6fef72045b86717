#include "weir/eval/cases.hpp"

#include <gtest/gtest.h>

#include "unit/eval/sample.hpp"

namespace weir::eval {
namespace {

std::string error_of(std::string_view text) {
  const auto cases = cases_of(text);
  return cases ? "" : cases.error().message;
}

std::string difference(std::string expected, std::string actual) {
  return find_difference(json::Document::of(std::move(expected)).root(),
                         json::Document::of(std::move(actual)).root())
      .value_or("");
}

TEST(Cases, AreReadAsEditorsSaveThem) {
  const auto cases = cases_of(
      "\xEF\xBB\xBF{\"request\":\"a\",\"tools\":[\"get_jar\"]}\r\n\r\n{\"request\":\"b\",\"tools\":[]}");
  ASSERT_TRUE(cases);
  ASSERT_EQ(cases->size(), 2);
  EXPECT_EQ(cases->front().tools, std::vector<std::string>{"get_jar"});
  EXPECT_EQ(cases->back().line, 3);
}

TEST(Cases, NameToolsByEitherName) {
  const catalog::Catalog prefixed(sample_sources(), {});
  const auto cases =
      read_cases("cases", R"({"request":"a","tools":["get_jar","pantry_list_jars"]})", prefixed.tools());
  EXPECT_EQ(cases->front().tools, (std::vector<std::string>{"pantry_get_jar", "pantry_list_jars"}));
}

TEST(Cases, ReportTheLineAndTheCause) {
  EXPECT_TRUE(error_of("\n{\"request\":").starts_with("cases:2: expected one JSON object on each line ("));
  EXPECT_EQ(error_of("[]"), "cases:1: expected one JSON object on each line");
  EXPECT_EQ(error_of(R"({"tool":"x"})"),
            R"(cases:1: unknown key "tool"; the keys are request, tools, arguments)");
  EXPECT_EQ(error_of(R"({"tools":[]})"), R"(cases:1: "request" must be the text of a user's request)");
  EXPECT_TRUE(
      error_of(R"({"request":"a","tools":"get_jar"})").starts_with(R"(cases:1: "tools" must be an array)"));
  EXPECT_EQ(error_of(R"({"request":"a","tools":[],"arguments":1})"),
            R"(cases:1: "arguments" must be an object)");
  EXPECT_TRUE(error_of(R"({"request":"a","tools":["get_jam"]})")
                  .starts_with(R"(cases:1: no tool is named "get_jam"; did you mean get_jar)"));
  EXPECT_TRUE(error_of("\n").starts_with("cases has no cases"));
}

TEST(Cases, CompareArgumentsByValue) {
  EXPECT_EQ(
      difference(R"({"a":1.0,"b":"\u0041","c":[{"d":1}]})", R"({"c":[{"d":1,"e":2}],"b":"A","a":1,"f":0})"),
      "");
  EXPECT_EQ(difference(R"({"a":{"b":[1,2]}})", R"({"a":{"b":[1,3]}})"), "a.b[1] is 3, not 2");
  EXPECT_EQ(difference(R"({"a":[1]})", R"({"a":[1, 2]})"), "a is [1,2], not [1]");
  EXPECT_EQ(difference(R"({"a":false})", "{}"), "a is missing, not false");
  EXPECT_EQ(difference(R"({"a":1})", R"({"a":"1"})"), R"(a is "1", not 1)");
  EXPECT_NE(difference(R"({"a":9007199254740993})", R"({"a":9007199254740992})"), "");
}

}  // namespace
}  // namespace weir::eval
