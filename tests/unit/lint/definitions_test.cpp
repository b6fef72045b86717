#include <fmt/core.h>

#include "unit/lint/linting.hpp"

namespace weir::lint {
namespace {

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

json::Object with_schema(const std::string& schema) {
  return tool("get_x", "Get x").set("inputSchema", json::Raw{schema});
}

TEST(Sizes, DescriptionsAreCountedInCharacters) {
  EXPECT_THAT(broken({tool("a", repeated("汉", 100))}), IsEmpty());
  const auto findings = findings_of({tool("a", repeated("汉", 101))});
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].rule, "description-length");
  EXPECT_EQ(findings[0].size, 101U);
}

TEST(Sizes, NamesTheHeaviestParts) {
  const auto heavy = tool("a", "A", fmt::format(R"("q":{{"description":"{}"}})", repeated("word ", 4100)));
  const auto findings = findings_of({tool("b", "B"), heavy});
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].rule, "catalog-tokens");
  EXPECT_THAT(findings[0].fix, HasSubstr("heaviest: a (41"));
  EXPECT_THAT(findings[1].fix, HasSubstr("parts: parameter q (41"));
}

TEST(Settings, ChangeALimitALevelOrWhichToolsARuleSees) {
  const std::vector tools = {tool("get_a", "Twelve chars")};
  const auto with = [&](Choice choice) {
    return findings_of(tools, {}, {{"description-length", std::move(choice)}});
  };
  EXPECT_EQ(with({.limit = 11}).at(0).level, Level::warning);
  EXPECT_EQ(with({.level = Level::error, .limit = 11}).at(0).level, Level::error);
  EXPECT_THAT(with({.level = Level::off, .limit = 11}), IsEmpty());
  EXPECT_THAT(with({.limit = 11, .ignore = {"desk_get_*"}}), IsEmpty());
}

TEST(Lists, ADefaultPageIsReadFromTheSchemaOrItsWords) {
  const auto limit = [](const char* members) {
    return broken({tool("list_x", "List x", fmt::format(R"("per_page":{{"type":"integer",{}}})", members))});
  };
  EXPECT_THAT(limit(R"("default":30,"maximum":100)"), IsEmpty());
  EXPECT_THAT(limit(R"("default":31)"), ElementsAre("page-size"));
  EXPECT_THAT(limit(R"("description":"Max 200. Defaults to 100.")"), ElementsAre("page-size"));
  EXPECT_THAT(limit(R"("description":"每页数量，默认值：50")"), ElementsAre("page-size"));
  EXPECT_THAT(limit(R"("description":"Default: 10, at most 100")"), IsEmpty());
  EXPECT_THAT(limit(R"("description":"How many lines","default":2000)"), IsEmpty());
}

TEST(Lists, PagingThatIsDescribedMustBeReachable) {
  for (const char* text : {"Results are paginated.", "Pass next_cursor for more.", "查询记录，支持分页"}) {
    EXPECT_THAT(broken({tool("get_x", text)}), ElementsAre("unreachable-page")) << text;
    EXPECT_THAT(broken({tool("get_x", text, paged)}), IsEmpty());
    EXPECT_THAT(
        broken({tool("get_x", text, R"("body":{"properties":{"q":{"properties":{"page_token":{}}}}})")}),
        IsEmpty());
  }
  for (const char* text : {"Not paginated.", "Handles pagination automatically.",
                           "Move the cursor to the next page.", "Give next_cursor to get_more."}) {
    EXPECT_THAT(broken({tool("get_x", text), tool("get_more", "More", paged)}), IsEmpty()) << text;
  }
  EXPECT_THAT(
      broken({tool("get_x", "X").add("outputSchema", json::Raw{R"({"properties":{"nextCursor":{}}})"})}),
      ElementsAre("unreachable-page"));
}

TEST(Lists, AListNeedsABoundUnlessItIsShortByNature) {
  for (const auto& unbounded :
       {tool("list_users", "Users"), tool("crm_search", "X"), tool("users", "Get all users")}) {
    EXPECT_THAT(broken({unbounded}), ElementsAre("unbounded-list")) << unbounded.text();
  }
  for (const auto& fine :
       {tool("list_users", "Users", paged),
        tool("search_files", "Files", R"("max_files":{"type":"integer"})"), tool("list_issue_types", "Types"),
        tool("list_users", "At most 20 users"), tool("get_mailing_list", "One"),
        tool("create_list", "Make one").set("annotations", json::Object().add("readOnlyHint", false))}) {
    EXPECT_THAT(broken({fine}), IsEmpty()) << fine.text();
  }
}

TEST(Lists, WideRecordsNeedAChoiceOfFields) {
  json::Object fields;
  for (int i = 0; i < 21; ++i) {
    fields.add(fmt::format("f{}", i), json::Object());
  }
  const json::Raw output{
      fmt::format(R"({{"properties":{{"rows":{{"items":{{"properties":{}}}}}}}}})", fields.text())};
  EXPECT_THAT(broken({tool("list_x", "X", paged).add("outputSchema", output)}), ElementsAre("field-choice"));
  EXPECT_THAT(
      broken({tool("list_x", "X", std::string(paged) + R"(,"fields":{})").add("outputSchema", output)}),
      IsEmpty());
}

TEST(Siblings, ThoseThatSayTheSameAreReported) {
  EXPECT_THAT(broken({tool("get_user", "Get a user"), tool("fetch_user", "Retrieves the user's details")}),
              ElementsAre("similar-tools get_user"));
  EXPECT_THAT(broken({tool("get_user", "Get a user"), tool("get_team", "Get a user")}),
              ElementsAre("similar-tools get_user"));
  EXPECT_THAT(
      broken({tool("get_mode", "Get the mode"), tool("set_mode", "Set the mode"),
              tool("csv_to_xml", "CSV to XML"), tool("xml_to_csv", "XML to CSV"), tool("get_doc", "读取文档"),
              tool("fetch_doc", "下载文档"), tool("get_note", "Get a note"), tool("get_notes", "Get notes")}),
      IsEmpty());
}

TEST(Siblings, AFamilyIsReportedOnlyIfMergingSavesMuch) {
  const auto family = [](const std::string& properties) {
    return findings_of(
        {tool("get_order_items", "Items", properties), tool("get_order_refunds", "Refunds", properties),
         tool("get_order_notes", "Notes", properties), tool("get_order_taxes", "Taxes", properties)});
  };
  EXPECT_THAT(family(R"("id":{"type":"string"})"), IsEmpty());
  json::Object shared;
  for (const char* name :
       {"id", "shop", "locale", "currency", "channel", "region", "since", "until", "owner"}) {
    shared.add(name, json::Object().add("type", "string").add("maxLength", 40));
  }
  const auto findings = family(shared.text().substr(1, shared.text().size() - 2));
  ASSERT_EQ(findings.size(), 1U);
  const std::string same = shared.text().substr(1, shared.text().size() - 2);
  EXPECT_THAT(
      broken({tool("get_label", "A", same), tool("get_tag", "B", same), tool("get_release", "C", same)}),
      IsEmpty());
  EXPECT_EQ(findings[0].level, Level::note);
  EXPECT_THAT(findings[0].problem,
              HasSubstr("get_order_items, get_order_refunds, get_order_notes, get_order_taxes"));
}

TEST(Acceptance, Names) {
  EXPECT_THAT(broken({tool("a.b", "1"), tool(std::string(65, 'x'), "2"), tool("c_d", "3"), tool("c-d", "4"),
                      tool("e", "5"), tool("e", "6"), tool("", "7")}),
              ElementsAre("invalid-name absent", "invalid-name characters", "invalid-name length",
                          "invalid-name collision", "invalid-name repeated"));
}

TEST(Acceptance, Schemas) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {R"("anyOf":[{}])", "anyOf"},
      {R"("properties":{"a b":{}})", "properties.a b"},
      {R"("properties":{"a":{"anyOf":[{"type":["array","null"]}]}})", "properties.a.anyOf.0"},
      {R"("properties":{"a":{"$ref":"#/$defs/gone"}})", "properties.a.$ref"},
      {R"("properties":{"a":{"type":"str"}})", "properties.a.type"},
      {R"("properties":{"a":{"required":true}})", "properties.a.required"},
      {R"("properties":{"a":{"exclusiveMinimum":true}})", "properties.a.exclusiveMinimum"},
      {R"("properties":{"a":"string"})", "properties.a"},
      {R"("properties":[])", "properties"}};
  for (const auto& [members, path] : faults) {
    EXPECT_THAT(broken({with_schema(R"({"type":"object",)" + members + "}")}),
                ElementsAre("invalid-schema inputSchema." + path));
  }
  EXPECT_THAT(broken({with_schema("null")}), ElementsAre("invalid-schema inputSchema"));
  EXPECT_THAT(broken({tool("a", "A").set("title", 7)}), ElementsAre("invalid-schema title"));
  // A property may be named like a keyword, and a default may hold anything.
  EXPECT_THAT(broken({with_schema(
                  R"({"type":"object","$defs":{"n":{"$ref":"#"}},"properties":{"type":{"$ref":"#/$defs/n"},
                                      "required":true,"enum":{"default":{"type":"array"}}}})")}),
              IsEmpty());
}

TEST(Acceptance, Annotations) {
  EXPECT_THAT(broken({tool("a", "A").set("annotations", json::Object().add("title", "A"))}),
              ElementsAre("missing-annotations"));
  EXPECT_THAT(broken({tool("a", "A").set("annotations", json::Object().add("destructiveHint", false))}),
              IsEmpty());
}

TEST(Lists, ACurrentPageIsAPositionAndOneDetailIsNoList) {
  EXPECT_THAT(broken({tool("get_x", "Results are paginated.", R"("current":{"type":"number"})")}), IsEmpty());
  EXPECT_THAT(broken({tool("search_detail", "One hit")}), IsEmpty());
}

}  // namespace
}  // namespace weir::lint
