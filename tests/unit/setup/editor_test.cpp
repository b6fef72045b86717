#include "weir/setup/editor.hpp"

#include <random>

#include <gtest/gtest.h>

#include "weir/config/file.hpp"

namespace weir::setup {
namespace {

TEST(Editor, FindsValuesPastStringsAndCommentsThatLookLikeSyntax) {
  const Editor json(
      "\xEF\xBB\xBF/* { */ {\"a\\\"}\": \"//\", // \"b\": 1\n \"\\u0062\": {\"c\": [1, /* ] */ 2]}}", false);
  EXPECT_EQ(json.source({"b", "c"}), "[1, /* ] */ 2]");
  const Editor toml(
      "x = '''\n[t]\nk = 0''''\n[[list]]\n[ t . \"a.b\" ] # [u]\np = 'C:\\'\nk.l = { m = 1 } # }\n", true);
  EXPECT_EQ(toml.source({"t", "a.b", "p"}), "'C:\\'");
  EXPECT_EQ(toml.source({"t", "a.b", "k", "l", "m"}), "1");
}

TEST(Editor, AddsAMemberAsItsNeighboursAreLaidOut) {
  const auto added = [](std::string text, bool is_toml) {
    Editor editor(std::move(text), is_toml);
    editor.set({"t", "n"}, "2", "k");
    return editor.text();
  };
  EXPECT_EQ(added("{\"t\": {\r\n\t\"k\": 1 // one\r\n}}", false),
            "{\"t\": {\r\n\t\"k\": 1, // one\r\n\t\"n\": 2\r\n}}");
  EXPECT_EQ(added(R"({"t": {"k": 1, "z": 3,}})", false), R"({"t": {"k": 1, "n": 2, "z": 3,}})");
  EXPECT_EQ(added("[t]\n  k = 1 # one\n[t.sub]\n", true), "[t]\n  k = 1 # one\n  n = 2\n[t.sub]\n");
  EXPECT_EQ(added("t.k = 1", true), "t.k = 1\nt.n = 2");
  EXPECT_EQ(added("t = { k = 1 }", true), "t = { k = 1, n = 2 }");
}

TEST(Editor, KeepsTheCommentsOfAnErasedMemberWhenAsked) {
  const auto erased = [](std::string text, bool is_toml) {
    Editor editor(std::move(text), is_toml);
    editor.erase_but_comments({"t", "u"});
    editor.erase_but_comments({"t", "h"});
    return editor.text();
  };
  EXPECT_EQ(
      erased("{\"t\": {\n  \"k\": 1,\n  // above\n  \"u\": 2, // beside\n  \"h\": 3 // last\n}}", false),
      "{\"t\": {\n  \"k\": 1\n  // above\n  // beside\n  // last\n}}");
  EXPECT_EQ(erased("{\"t\": {\"k\": 1, /* one */ \"u\": 2}}", false), "{\"t\": {\"k\": 1\n/* one */\n}}");
  EXPECT_EQ(erased("[t]\r\nk = 1\r\n# above\r\nu = 2 # beside\r\nh = 3 # last\r\n", true),
            "[t]\r\nk = 1\r\n# above\r\n# beside\r\n# last\r\n");
}

TEST(Editor, ErasesEverySpellingOfATable) {
  Editor editor("[t]\nk = 1\nh.a = 2\n[t.g]\nb = 3\n[u]\ni = { h.a = 1, h.b = 2, z = 3 }\n", true);
  editor.erase({"t", "h"});
  editor.erase({"t", "g"});
  editor.erase({"u", "i", "h"});
  EXPECT_EQ(editor.text(), "[t]\nk = 1\n[u]\ni = { z = 3 }\n");
}

TEST(Editor, MovesAMemberWithItsComments) {
  Editor from("{\"t\": {\n  \"a\": 1,\n  // why\n  \"b\": 2 // note\n}}", false);
  Editor to(R"({"t": {"x": 0}})", false);
  to.paste({"t"}, from.copy({"t", "b"}), "x");
  from.erase({"t", "b"});
  EXPECT_EQ(from.text(), "{\"t\": {\n  \"a\": 1\n}}");
  EXPECT_EQ(to.text(), "{\"t\": {\n  // why\n  \"b\": 2, // note\n\"x\": 0}}");
}

TEST(Editor, KeepsAnyLayoutValid) {
  std::mt19937 random(3);
  const std::vector<std::string> gaps = {"", " ", "\n  ", " // c, ]\n", "/* , */", "\r\n\t"};
  for (int round = 0; round < 2000; ++round) {
    const auto gap = [&] { return gaps[random() % gaps.size()]; };
    std::vector<int> expected(random() % 4, 7);
    std::string text = "{\"a\":[" + gap();
    for (std::size_t i = 0; i < expected.size(); ++i) {
      text += "7" + gap() + (i + 1 < expected.size() || random() % 2 == 0 ? "," : "") + gap();
    }
    Editor editor(text + "]}", false);
    for (int edit = 0; edit < 5; ++edit) {
      const auto index = static_cast<std::ptrdiff_t>(random() % (expected.size() + 1));
      if (index < std::ssize(expected) && random() % 2 == 0) {
        editor.erase_element({"a"}, index);
        expected.erase(expected.begin() + index);
      } else {
        editor.insert_element({"a"}, index, std::to_string(edit));
        expected.insert(expected.begin() + index, edit);
      }
    }
    const auto file = config::File::parse("a.json", editor.text());
    ASSERT_TRUE(file) << text << "\n" << editor.text();
    std::vector<int> found;
    for (const json::Value element : file->root()["a"]) {
      found.push_back(static_cast<int>(*element.integer()));
    }
    ASSERT_EQ(found, expected) << text << "\n" << editor.text();
  }
}

}  // namespace
}  // namespace weir::setup
