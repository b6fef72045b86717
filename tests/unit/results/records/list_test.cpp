#include "weir/results/records/list.hpp"

#include <gtest/gtest.h>

#include "unit/results/records/listed.hpp"

namespace weir::results::records {
namespace {

using Names = std::vector<std::string>;

/// `PLACE PATH COUNT`
std::string found(const std::string& text) {
  const Listed listed(text);
  const Names places = {"bare", "wrapper", "main", "minor"};
  return places[static_cast<int>(listed.list.place)] + ' ' + listed.list.path + ' ' +
         std::to_string(listed.list.records.size());
}

std::string three() {
  return array_of(3, R"({"id":#,"name":"a name that takes some room, number #"})");
}

TEST(FindList, TakesAnyArray) {
  EXPECT_EQ(found(three()), "bare  3");
  EXPECT_EQ(found("[]"), "bare  0");
  EXPECT_EQ(found(R"([1,"a",null,[2],{"b":3}])"), "bare  5");
}

TEST(FindList, FindsNoneInAPlainValue) {
  for (const char* text : {"7", "{}", R"({"id":1,"owner":{"name":"a"}})"}) {
    EXPECT_FALSE(find_list(json::Document::of(text).root())) << text;
  }
}

TEST(FindList, DescendsThroughWrappers) {
  EXPECT_EQ(found(R"({"ok":true,"messages":)" + three() + "}"), "wrapper messages 3");
  EXPECT_EQ(found(R"({"total":0,"items":[],"warnings":["slow"]})"), "wrapper items 0");
  EXPECT_EQ(found(R"({"took":2,"hits":{"total":{"value":9},"hits":)" + three() + "}}"),
            "wrapper hits.hits 3");
  EXPECT_EQ(found(R"({"data":{"jars":{"pageInfo":{},"edges":)" +
                  array_of(2, R"({"cursor":"a long cursor #","node":{"n":#}})") + "}}}"),
            "wrapper data.jars.edges[].node 2");
  EXPECT_EQ(found(R"([{"results":)" + three() + "}]"), "wrapper [0].results 3");
}

TEST(FindList, FlattensRecordsThatOnlyCarryOthers) {
  const Listed listed(R"({"Crates":)" + array_of(2, R"({"CrateId":"c#","Jars":)" + three() + "}") + "}");
  EXPECT_EQ(listed.list.path, "Crates[].Jars[]");
  EXPECT_EQ(listed.list.records.size(), 6);
  ASSERT_EQ(listed.list.passed_over.size(), 1U);
  EXPECT_EQ(listed.list.passed_over[0].path, "Crates[].CrateId");
}

TEST(FindList, KeepsRecordsThatHaveListsOfTheirOwn) {
  EXPECT_EQ(found(array_of(2, R"({"id":#,"lines":)" + three() + "}")), "bare  2");
  EXPECT_EQ(found(array_of(2, R"({"name":"n#","children":)" + three() + "}")), "bare  2");
}

TEST(FindList, PrefersTheAnswerToWhatStandsBesideIt) {
  const std::string many = array_of(30, R"({"id":#,"message":"something to say"})");
  const Listed listed(R"({"errors":)" + many + R"(,"data":)" + three() + R"(,"included":)" + many + "}");
  EXPECT_EQ(listed.list.path, "data");
  ASSERT_EQ(listed.list.others.size(), 2);
  EXPECT_EQ(listed.list.others[0].path, "errors");
  EXPECT_EQ(listed.list.others[1].path, "included");
}

TEST(FindList, TellsADocumentFromAWrapper) {
  EXPECT_EQ(found(R"({"title":"Kilns","panels":)" + three() + "}"), "main panels 3");
  EXPECT_EQ(found(R"({"id":7,"total":120,"items":)" + three() + "}"), "main items 3");
  EXPECT_EQ(found(R"({"body":")" + std::string(900, 'x') + R"(","files":)" + three() + "}"), "minor files 3");
}

TEST(FindList, ReadsObjectsKeyedById) {
  EXPECT_EQ(found('{' + numbered(3, R"("u10#":{"name":"n#","age":#})") + '}'), "bare  3");
  EXPECT_EQ(found(R"({"rates":{)" + numbered(60, R"("currency-#":#)") + "}}"), "main rates 60");
  EXPECT_FALSE(find_list(json::Document::of(R"({"author":{"name":"a"},"committer":{"name":"b"}})").root()));
}

TEST(FindList, NamesTheColumnsOfRows) {
  const Listed plain(R"({"columns":["id","id","n"],"rows":[[1,2,3]]})");
  EXPECT_EQ(plain.list.column_names, (Names{"id", "id_2", "n"}));
  EXPECT_TRUE(plain.list.others.empty());

  const Listed typed(
      R"({"tables":[{"schema":{"fields":[{"name":"a","type":"int"},{"name":"b","type":"int"}]},"rows":[[1,2]]}]})");
  EXPECT_EQ(typed.list.path, "tables[0].rows");
  EXPECT_EQ(typed.list.column_names, (Names{"a", "b"}));

  EXPECT_TRUE(Listed(R"({"columns":["a"],"rows":[[1,2],[3,4]]})").list.column_names.empty());
}

TEST(FindList, FindsTheListOfAReportThatIsAnArraysOnlyElement) {
  const std::string rest = R"("tool":{"rules":")" + std::string(400, 'x') + R"("},"results":)" +
                           array_of(30, R"({"rule":"r#","level":"a high one"})") + "}]}";
  EXPECT_EQ(found(R"({"runs":[{)" + rest), "main runs[0].results 30");
  EXPECT_EQ(found(R"({"runs":[{"name":"nightly",)" + rest), "wrapper runs 1");
}

TEST(FindList, FindsMessagesUnderTheirFilesAndResultsBesideTheirMetrics) {
  EXPECT_EQ(found(array_of(2, R"({"path":"p#","faults":)" + array_of(5, R"({"message":"cracked"})") + '}')),
            "bare [].faults[] 10");
  EXPECT_EQ(
      found(R"({"metrics":{)" + numbered(20, R"("file#":{"lines":#})") + R"(},"results":)" + three() + '}'),
      "wrapper results 3");
}

}  // namespace
}  // namespace weir::results::records
