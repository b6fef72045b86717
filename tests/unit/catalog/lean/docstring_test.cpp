#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

/// The tool's description, then that of each parameter.
Strings lean_texts(std::string_view docstring, std::string_view depth = "{}") {
  const std::string properties = fmt::format(R"({{"depth":{},"tea":{{}}}})", depth);
  const json::Document definition =
      listed(wrapped({tool("fill", docstring, takes(properties))}, Mode::lean), "fill");
  Strings texts = {definition["description"].string()};
  for (const json::Value property : definition["inputSchema"]["properties"]) {
    texts.push_back(property["description"].string());
  }
  return texts;
}

TEST(Docstring, GivesEachParameterItsOwnTextInAnyStyle) {
  for (const std::string_view section :
       {"Args:\n  depth (float): Depth in\n    cubits\n  tea: 'green' or 'black'\n\nReturns:\n  tea: poured",
        "Parameters\n----------\ndepth : float, optional\n  Depth in cubits\ntea : {'green' or 'black'}\n  "
        "Tea",
        ":param depth: Depth in cubits\n:param tea: 'green' or 'black'",
        "参数：\n- depth：Depth in cubits\n- tea：'green' or 'black'"}) {
    const Strings texts = lean_texts(fmt::format("Fills pots.\n\n{}", section));
    EXPECT_TRUE(texts[0].starts_with("Fills pots") && !contains(texts[0], "cubits")) << texts[0];
    EXPECT_EQ(texts[1], "Depth in cubits") << section;
    EXPECT_TRUE(contains(texts[2], "'green' or 'black'")) << texts[2];
  }
}

TEST(Docstring, KeepsARuleOnAParameterThatHasADescription) {
  EXPECT_EQ(lean_texts("Fills pots.\n\nParameters:\n---\ndepth : int\n  Must be even\ntea : str",
                       R"({"description":"In cubits"})"),
            (Strings{"Fills pots. Parameters: depth: Must be even", "In cubits", ""}));
}

TEST(Docstring, LeavesTheOriginalToBeLookedUp) {
  const Catalog catalog =
      wrapped({tool("fill", "Fills.\nArgs:\n  tea: The tea", takes(R"({"tea":{}})"))}, Mode::lean);
  EXPECT_TRUE(contains(call(catalog, "find_tools", R"({"name":"fill"})"), R"(Args:\n  tea: The tea)"));
}

}  // namespace
}  // namespace weir::catalog
