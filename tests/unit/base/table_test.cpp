#include "weir/base/table.hpp"

#include <gtest/gtest.h>

#include "weir/base/text.hpp"

namespace weir {
namespace {

TEST(Table, AlignsByColumnsNotBytes) {
  EXPECT_EQ(table("lr", {{"NAME", "N"}, {"工具箱", "1,200"}, {"é", "3"}, {"short row"}}),
            "NAME           N\n"
            "工具箱     1,200\n"
            "é              3\n"
            "short row\n");
}

TEST(Table, CutsNamesAndNeverNumbers) {
  const std::string lines = table("llr", {{std::string(500, 'a'), std::string(60, 'b'), "123,456,789"}});
  EXPECT_EQ(columns_of(trim(lines)), terminal_columns);
  EXPECT_TRUE(lines.ends_with("b…  123,456,789\n")) << lines;
}

TEST(Table, SpellsOutControlCharacters) {
  EXPECT_EQ(table("l", {{"a\x1b[2J\nb"}}), "a\\x1b[2J\\x0ab\n");
  EXPECT_EQ(wrap("a\rb", "! "), "! a\\x0db\n");
}

TEST(Wrap, BreaksAtSpacesOrElseAnywhere) {
  const std::string word(50, 'w');
  EXPECT_EQ(wrap(word + ' ' + word, "> "), "> " + word + "\n  " + word + '\n');
  EXPECT_EQ(wrap(word + word), std::string(80, 'w') + '\n' + std::string(20, 'w') + '\n');
  EXPECT_EQ(fit("工具箱", 5), "工具…");
}

TEST(WithCommas, GroupsDigits) {
  EXPECT_EQ(with_commas(-123456), "-123,456");
  EXPECT_EQ(counted(1, "tool") + ", " + counted(1200, "tool"), "1 tool, 1,200 tools");
}

}  // namespace
}  // namespace weir
