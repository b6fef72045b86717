#include <gtest/gtest.h>

#include "unit/results/formats/reading.hpp"

namespace weir::results::formats {
namespace {

TEST(Yaml, ReadsRecordsHoweverTheyAreLaidOut) {
  for (const char* text : {
           "- id: 1\n  name: a\n- id: 2\n  name: b\n",
           "\xEF\xBB\xBF---\r\n- id: 1\r\n  name: a\r\n-\r\n  id: 2\r\n  name: 'b'\r\n...\r\n",
           "- {id: 1, name: a}\n- {\"id\": 2, name: b}",
           "id: 1\nname: a\n---\nid: 2\nname: b\n---\n",
           "%YAML 1.2\n---\nid: 1\nname: a\n---\n---\nid: 2\nname: b\n",
       }) {
    EXPECT_EQ(json_of(text), R"([{"id":1,"name":"a"},{"id":2,"name":"b"}])") << text;
  }
}

TEST(Yaml, GivesAScalarATypeOnlyWhenItIsBeyondDoubt) {
  EXPECT_EQ(json_of("text: [no, on, 007, 1e3, 0x1F, 12:30, '5', !!str 6, 2024-01-05, '']\n"
                    "typed: [1.10, 12345678901234567890123, 1e+06, True, ~]\nempty:\n404: x"),
            R"({"text":["no","on","007","1e3","0x1F","12:30","5","6","2024-01-05",""],)"
            R"("typed":[1.10,12345678901234567890123,1e+06,true,null],"empty":null,"404":"x"})");
}

TEST(Yaml, KeepsBlockScalarsAndTags) {
  EXPECT_EQ(json_of("run: |\n  # a\n  b\nto: !Ref c\nof: !Join [d]\n"),
            R"({"run":"# a\nb\n","to":{"!Ref":"c"},"of":{"!Join":["d"]}})");
}

TEST(Yaml, NamesItsComments) {
  EXPECT_EQ(read("a: 1 # why\nb: 2\n")->notes.size(), 1);
  EXPECT_EQ(read("a: 1\nb: 2\n# end")->notes.size(), 1);
  EXPECT_TRUE(read("a: '#1'\nb: |\n  # code\n")->notes.empty());
}

TEST(Yaml, ResolvesAliasesAndMerges) {
  EXPECT_EQ(
      json_of("a: &a {x: 1, y: &n 2}\nb: &b {x: 3, z: *n}\nc:\n  y: 4\n  <<: [*a, *b]\nd: {<<: *b, w: 5}\n"),
      R"({"a":{"x":1,"y":2},"b":{"x":3,"z":2},"c":{"y":4,"x":1,"z":2},"d":{"w":5,"x":3,"z":2}})");
}

TEST(Yaml, StaysTextPastItsLimits) {
  std::string laughs = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) {
    laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  }
  EXPECT_EQ(json_of(laughs), "text");
  EXPECT_EQ(json_of("a: 1\nb: " + repeated("[", 300) + repeated("]", 300)), "text");
  EXPECT_EQ(json_of("- {a: 1, b: [" + repeated("1,", 300000) + "]}\n- {a: 1, b: 2}\n"), "text");
}

TEST(Yaml, StaysTextRatherThanLoseAnything) {
  for (const std::string& text : std::vector<std::string>{
           "a: 1\nb: 2\na: 3\n", "a: 1\nb: *none\n", "a: 1\nb: &b [*b]\n", "a: 1\nb: 2\n[c]: 3\n",
           "a: 1\nb: 2\nc: 'open\n", "a: 1\nb: 2\n" + std::string(1, '\0') + "c: 3\n",
           "a: 1\nb: 2\n\xED\xA0\xBD: 3\n"}) {
    EXPECT_EQ(json_of(text), "text") << text;
  }
}

TEST(Yaml, ARunOfQuotesThatTheLibraryWouldLeakOnStaysText) {
  EXPECT_EQ(json_of("a: " + std::string(15, '\'') + "x'\nb: 1\n"), "text");
  EXPECT_EQ(json_of("a: '''x'''\nb: ''\n"), R"({"a":"'x'","b":""})");
}

TEST(Yaml, ADirectiveThatTheLibraryWouldHangOnStaysText) {
  EXPECT_EQ(json_of("a: 1\n%\xED\xA0\x80"), "text");
}

TEST(Yaml, ReadsPastItsFirstLook) {
  EXPECT_EQ(read(repeated("- id: 1\n  name: a\n", 10000))->document.root().size(), 10000);
}

}  // namespace
}  // namespace weir::results::formats
