#include <gtest/gtest.h>

#include "unit/catalog/fixtures.hpp"

namespace weir::catalog {
namespace {

constexpr std::string_view puffery =
    "Cooks everywhere have long admired the way that it goes about its work, and many of them have written "
    "to tell us so.";
constexpr std::string_view chinese_puffery =
    "这是一个广受好评的工具，多年以来一直深受各地厨师的喜爱，他们纷纷来信称赞它的表现十分出色。";

std::string lean_description(std::string_view description, std::string_view schema = no_parameters) {
  return listed(wrapped({tool("boil", description, schema), tool("simmer_gently")}, Mode::lean),
                "boil")["description"]
      .string();
}

std::string lean_parameter(std::string_view name, std::string_view schema, std::string_view description) {
  const auto properties =
      json::Object().add(name, json::Object(parsed(schema).root()).add("description", description));
  const Catalog catalog =
      wrapped({tool("list_kettles", "Lists kettles.", takes(properties.text()))}, Mode::lean);
  return listed(catalog, "list_kettles")["inputSchema"]["properties"][name]["description"].string();
}

TEST(LeanDescription, KeepsEveryConstraintAndWarning) {
  for (const std::string_view rule :
       {"Kettles must be full", "Never leave it", "Don't touch its lid", "This cannot be undone",
        "It permanently stains pots", "Holds up to 2 litres", "Requires mains power",
        "Each call costs one credit", "For soup, try simmer_gently", "Use this when guests arrive",
        "It can also steam rice"}) {
    EXPECT_EQ(lean_description(fmt::format("Boils water. {0} {1}. {0}", puffery, rule)),
              fmt::format("Boils water. {}", rule));
  }
  for (const std::string_view rule : {"水壶必须装满", "请勿触摸壶盖", "此操作不可撤销", "单次最多两升",
                                      "注意防烫", "会覆盖原有设置", "适用于泡茶"}) {
    EXPECT_EQ(lean_description(fmt::format("烧水。{0}{1}。{0}", chinese_puffery, rule)),
              fmt::format("烧水。{}", rule));
  }
}

TEST(LeanDescription, DropsExamplesButNotWhatFollowsThem) {
  EXPECT_EQ(
      lean_description(
          "Boils water, e.g. for tea.\n\n**Example:**\n```json\n{\"only\": 1}\n```\nThe lid must be shut.\n\n"
          "## Returns\n- the temperature\n- the time"),
      "Boils water, e.g. for tea. Lid must be shut");
}

TEST(LeanDescription, KeepsWhatARuleIsAbout) {
  EXPECT_EQ(lean_description(fmt::format(
                "Boils water.\nSettings:\n- Turbo heats fast. It requires a fuse.\n- {}", puffery)),
            "Boils water. Settings: Turbo heats fast. It requires fuse");
}

TEST(LeanDescription, KeepsTheOnlyExplanationOfAParameterOrAChoice) {
  EXPECT_EQ(
      lean_description(
          fmt::format("Boils water.\n\n{}\n\nInputs:\n    heat: degrees Celsius\n    'roll' bubbles hard",
                      puffery),
          takes(R"({"heat":{"type":"number"},"style":{"enum":["roll"],"description":"How"}})")),
      "Boils water. Inputs: heat: degrees Celsius; 'roll' bubbles hard");
}

TEST(LeanDescription, KeepsWhatGoesIntoAnOpenObject) {
  EXPECT_EQ(lean_description(fmt::format("Boils water. {} Settings are `heat` and `lid`.", puffery),
                             takes(R"({"body":{"type":"object"}})")),
            "Boils water. Settings are `heat` and `lid`");
}

TEST(LeanDescription, KeepsWhatTellsSiblingsApart) {
  const auto described = [](std::string_view difference) {
    return fmt::format("Searches orders by customer. {} {}", puffery, difference);
  };
  const Catalog catalog =
      wrapped({tool("a", described("Covers the archive.")), tool("b", described("Covers this year.")),
               tool("c", fmt::format("查询订单。{}数据来自归档库。", chinese_puffery)),
               tool("d", fmt::format("查询订单。{}数据来自实时库。", chinese_puffery))},
              Mode::lean);
  EXPECT_EQ(listed(catalog, "a")["description"].string(), "Searches orders by customer. Covers archive");
  EXPECT_EQ(listed(catalog, "b")["description"].string(), "Searches orders by customer. Covers this year");
  EXPECT_EQ(listed(catalog, "c")["description"].string(), "查询订单。数据来自归档库");
}

TEST(LeanDescription, DropsPraiseAndWhatItsParametersSay) {
  EXPECT_EQ(lean_description("Boils water. Perfect for when you don't have time. Use 'lid' to boil only "
                             "with the lid shut.",
                             takes(R"({"lid":{"description":"Boil only with the lid shut"}})")),
            "Boils water");
}

TEST(LeanDescription, SaysOnceWhereMostToolsAct) {
  const Catalog catalog =
      wrapped({tool("a", "Count jars in the pantry."), tool("b", "Wipe lids in the pantry."),
               tool("c", "Stack tins in the pantry."), tool("d", "Stack tins in the cellar.")},
              Mode::lean);
  EXPECT_EQ(listed(catalog, "a")["description"].string(), "Count jars in pantry");
  EXPECT_EQ(listed(catalog, "c")["description"].string(), "Stack tins");
  EXPECT_EQ(listed(catalog, "d")["description"].string(), "Stack tins in cellar");
}

TEST(LeanParameter, KeepsEveryChoiceThatOnlyItsTextNames) {
  EXPECT_EQ(lean_parameter("how", R"({"type":"string"})",
                           "Options are:\n- 'list' - list kettles.\n- 'tap' - tap one."),
            "Options are: 'list' - list kettles. 'tap' - tap one");
}

TEST(LeanParameter, KeepsAQuotedFormatWhole) {
  const std::string_view text = "Steps must be written as '1. Fill the pot|It is full 2. Wait|It boils'";
  EXPECT_EQ(lean_parameter("steps", R"({"type":"string"})", text), text);
}

TEST(LeanParameter, KeepsTheNumbersAndLinesOfAQuotedList) {
  const std::string_view text = "Steps must be written as '1. Fill|It is full\n2. Wait|It boils";
  EXPECT_EQ(lean_parameter("steps", R"({"type":"string"})", text), text);
}

TEST(LeanParameter, DropsAnExampleOnlyIfTheSchemaShowsItsForm) {
  const std::string_view text = "Brews to pour, such as [{ tea: 'green' }]";
  EXPECT_EQ(lean_parameter("cups", R"({"type":"array","items":{"properties":{"tea":{}}}})", text),
            "Brews to pour");
  EXPECT_EQ(lean_parameter("cups", R"({"type":"array","items":{}})", text), text);
}

TEST(LeanParameter, DropsAGlossButNotTheFormOfAValue) {
  EXPECT_EQ(lean_parameter("spout", R"({"type":"string"})", "The spout to pour through"), "");
  for (const std::string_view text :
       {"Spout ID", "Spout URL", "Spout name or colour", "Spout width in cubits"}) {
    EXPECT_EQ(lean_parameter("spout", R"({"type":"string"})", text), text);
  }
}

TEST(LeanParameter, DropsWhatTheNameAndSchemaSay) {
  EXPECT_EQ(lean_parameter("kettle_id", R"({"type":"string"})", "The unique identifier of the kettle."), "");
  EXPECT_EQ(lean_parameter("includeLids", R"({"type":"boolean"})",
                           "Whether to include lids in the response. Default is false."),
            "");
  EXPECT_EQ(lean_parameter("rows", R"({"type":"integer","default":10,"maximum":50})",
                           "Jars on one shelf (default: 10, max 50)"),
            "Jars on one shelf");
  EXPECT_EQ(lean_parameter("page", R"({"type":"number"})", "Page number for pagination (default: 1)"),
            "default: 1");
  EXPECT_EQ(
      lean_parameter("heat", R"({"type":"number","default":90,"maximum":99})", "水温，最大 99，默认 90。"),
      "水温");
}

TEST(LeanParameter, KeepsUnitsFormatsDefaultsAndPolarity) {
  for (const std::string_view text :
       {"Timeout in minutes", "Patience (default 30)", "Timeout, at most 60", "Patience. Written as '5s'",
        "Patience. If omitted, it waits for ever", "超时时间。单位为秒"}) {
    EXPECT_EQ(lean_parameter("timeout", R"({"type":"number","minimum":1})", text), text);
  }
  EXPECT_EQ(lean_parameter("labels", R"({"type":"array"})", "List of labels to remove"), "labels to remove");
  EXPECT_EQ(lean_parameter("rusty_ones", R"({"type":"boolean"})", "Whether to exclude rusty ones"),
            "exclude rusty ones");
}

TEST(LeanParameter, IsDescribedAgainOnlyForItsRulesOrANewMeaning) {
  const auto with = [](std::string_view name, std::string_view text) {
    return tool(name, "X", takes(json::Object().add("key", json::Object().add("description", text)).text()));
  };
  const std::string_view door = "Brass door opener. Must be polished";
  const Catalog catalog = wrapped(
      {with("unlock", door), with("b", door), with("c", "Musical scale"), with("d", door)}, Mode::lean);
  const auto description = [&catalog](std::string_view name) {
    return listed(catalog, name)["inputSchema"]["properties"]["key"]["description"].string();
  };
  EXPECT_EQ(description("unlock"), door);
  EXPECT_EQ(description("b"), "Must be polished");
  EXPECT_EQ(description("d"), door);
}

TEST(LeanDescription, TakesBoldMarksButNotPowersOrMasks) {
  EXPECT_EQ(lean_description("Plots **any** curve, e.g. x**2 + y**2, with keys shown as ****"),
            "Plots any curve, e.g. x**2 + y**2, with keys shown as ****");
}

TEST(LeanDescription, ReadsTagsUnderlinesAndIdleHeadings) {
  EXPECT_EQ(lean_description("🎯 Purpose:\n 1. Boils water.\n\n<examples>\nboil(only=1)\n</examples>\n\n"
                             "<hints>\n- Lids must be shut\n</hints>\n\nReturns\n-------\nsteam"),
            "Boils water. Lids must be shut");
}

TEST(LeanDescription, JoinsWrappedLinesButNotNewSentences) {
  EXPECT_EQ(
      lean_description(fmt::format("Boils. {} Cups must be tin, e.g.\nold ones;\nglass cracks.", puffery)),
      "Boils. Cups must be tin, e.g. old ones; glass cracks");
  EXPECT_EQ(lean_description(
                "Boils.\nNever use it for soup, stew, broth, gravy or other thick things\nUse only water"),
            "Boils. Never use it for soup, stew, broth, gravy or other thick things; Use only water");
}

TEST(LeanDescription, KeepsAllOfAListOfValuesOrOfFormats) {
  EXPECT_EQ(
      lean_description(fmt::format("Boils. {}\nTeas:\n- `green`: mild\n- `black`: mornings only", puffery)),
      "Boils. Teas: `green`: mild; `black`: mornings only");
  EXPECT_EQ(lean_description(fmt::format("Boils. {}\nLabel formats:\n- Pots: P7\n- Pans: N7", puffery),
                             takes(R"({"id":{}})")),
            "Boils. Label formats: Pots: P7; Pans: N7");
}

TEST(LeanParameter, KeepsValuesAndChinesePhrasesWhoseWordsTheToolHasToo) {
  const auto kept = [](std::string_view opening, std::string_view description) {
    const auto properties = json::Object().add("kind", json::Object().add("description", description));
    return listed(wrapped({tool("wash", opening, takes(properties.text()))}, Mode::lean),
                  "wash")["inputSchema"]["properties"]["kind"]["description"]
        .string();
  };
  EXPECT_EQ(kept("Washes a cup or jug.", "Kind (cup or jug)"), "Kind (cup or jug)");
  EXPECT_EQ(kept("把茶叶从起点仓库运到终点仓库", "运茶叶的终点仓库"), "运茶叶的终点仓库");
}

TEST(Lean, ListsALongCatalogAsItDoesEachOfItsServers) {
  for (const Mode mode : {Mode::lean, Mode::merged}) {
    const std::vector<Source> sources = many_servers(6);
    const Catalog together(sources, {.mode = mode});
    const Catalog last({sources.back()}, {.mode = mode});
    for (const std::string& name : listed_names(last)) {
      EXPECT_EQ(listed(together, name).root().raw(), listed(last, name).root().raw());
    }
  }
}

}  // namespace
}  // namespace weir::catalog
