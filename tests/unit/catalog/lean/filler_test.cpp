#include "weir/catalog/lean/filler.hpp"

#include <gtest/gtest.h>

namespace weir::catalog {
namespace {

TEST(Filler, Goes) {
  EXPECT_EQ(without_filler("Use this tool to boil a kettle in the kitchen."), "Boil kettle in kitchen.");
  EXPECT_EQ(without_filler("Retrieve a list of cups for a given shelf"), "List cups for shelf");
  EXPECT_EQ(without_filler("The pageSize of the menu"), "pageSize of menu");
  EXPECT_EQ(without_filler("该接口用于查询 tea 的颜色，详情参考[颜色指南]"), "查询 tea的颜色");
}

TEST(Filler, IsNotTakenFromLiteralsVariablesOrLinks) {
  for (const std::string_view text : {"Say 'put the kettle on'", "Run `make a cup`", "Like {name: the pot}",
                                      "Adds a and b", "Between a or b", "见 https://example.com/tea 的说明",
                                      "颜色，参考[指南](https://example.com)", "颜色，必须参考[指南]"}) {
    EXPECT_EQ(without_filler(text), text);
  }
}

TEST(Elaboration, GoesUnlessItStatesARule) {
  EXPECT_EQ(without_elaboration("Boils water for any drink, such as tea."), "Boils water for any drink.");
  for (const std::string_view text :
       {"Boils water for any drink, which must be hot.", "Boils water for any drink (hot, such as tea)."}) {
    EXPECT_EQ(without_elaboration(text), text);
  }
}

}  // namespace
}  // namespace weir::catalog
