#include <gtest/gtest.h>

#include "unit/results/formats/reading.hpp"

namespace weir::results::formats {
namespace {

std::string records() {
  return R"([{"id":1,"price":2.50},{"id":2,"price":3}])";
}

TEST(ReadData, SharesPlainJson) {
  std::string text = records();
  text.reserve(text.size() + json::padding);
  const auto shared = std::make_shared<const std::string>(std::move(text));
  const auto data = read_data(shared);
  EXPECT_EQ(data->document.root().raw().data(), shared->data());
  EXPECT_EQ(name_of(data->format), "JSON");
}

TEST(ReadData, ReadsRunsOfJson) {
  for (const std::string& text : std::vector<std::string>{
           "\xEF\xBB\xBF" + records(),
           "{\"id\":1,\"price\":2.50}\n{\"id\":2,\"price\":3}\n",
           "\xEF\xBB\xBF\r\n{\"id\":1,\"price\":2.50}\r\n\r\n{\"id\":2,\"price\":3}",
           "{\n \"id\":1,\n \"price\":2.50\n}{\"id\":2,\"price\":3}",
           R"([{"id":1,"price":2.50}][][{"id":2,"price":3}])",
       }) {
    EXPECT_EQ(json_of(text), records()) << text;
  }
  EXPECT_EQ(json_of("[1,\"}\\\\\"]\n[2,\"\\\"]\"]"), R"([[1,"}\\"],[2,"\"]"]])");
  EXPECT_EQ(read("{}\n{}")->format, Format::json_lines);
}

TEST(ReadData, ReadsWhatPythonPrints) {
  EXPECT_EQ(json_of(R"py([{'a': "it's", 'b': None, 'c': True, 'd': (1,), 'e': '\xa0\'\n)', 'f': -1e-05}])py"),
            "[{\"a\":\"it's\",\"b\":null,\"c\":true,\"d\":[1],\"e\":\"\u00A0'\\n)\",\"f\":-1e-05}]");
  EXPECT_EQ(json_of("[(Decimal('2.50'), UUID('a-b'), datetime.datetime(2026, 1, 5, 9, 7), Point(1, ')'))]"),
            R"json([[2.50,"a-b","2026-01-05 09:07:00","Point(1, ')')"]])json");
  for (const char* text : {"[{'a': name}]", "[{'a': 'open}]", "[{'a': f(1}]", "[{'a': '\\x4", "{'a'} | b"}) {
    EXPECT_EQ(json_of(text), "text") << text;
  }
}

TEST(ReadData, ReadsPythonFloatsAndTrailingCommas) {
  const auto data = read(R"([{"a":NaN,"b":-Infinity,"c":"NaN,]", }, ])");
  EXPECT_EQ(data->document.root().compact(), R"([{"a":null,"b":-9e999,"c":"NaN,]"}])");
  EXPECT_EQ(data->notes.size(), 1);
}

TEST(ReadData, NamesACutLastLine) {
  const auto data = read("{\"id\":1}\n{\"id\":2}\n{\"id\":");
  EXPECT_EQ(data->document.root().size(), 2);
  EXPECT_EQ(data->after, "{\"id\":");
}

TEST(ReadData, KeepsTheWordsAroundJson) {
  const auto sentence = read("Found 2 items [page 1]: " + records() + "\nNext: {\"page\":2}");
  EXPECT_EQ(sentence->document.root().raw(), records());
  EXPECT_EQ(sentence->format, Format::embedded_json);
  EXPECT_EQ(sentence->before, "Found 2 items [page 1]:");
  EXPECT_EQ(sentence->after, R"(Next: {"page":2})");

  const auto fenced = read("## Items\r\n```json\r\n" + records() + "\r\n```\r\nDone.");
  EXPECT_EQ(fenced->document.root().raw(), records());
  EXPECT_EQ(fenced->before, "## Items");
  EXPECT_EQ(fenced->after, "Done.");
  EXPECT_EQ(json_of("Rows\n<data>\n" + records() + "\n</data>"), records());
  EXPECT_EQ(json_of("```csv\nid,price\n1,2.50\n2,3\n```"), records());
  EXPECT_EQ(json_of("```yaml\n- id: 1\n  price: 2.50\n- id: 2\n  price: 3\n```"), records());
}

TEST(ReadData, OpensJsonInAString) {
  const std::string quoted = R"("[{\"id\":1,\"price\":2.50},{\"id\":2,\"price\":3}]")";
  EXPECT_EQ(json_of(quoted), records());
  EXPECT_EQ(json_of("{\"r\":" + quoted + "}"), "{\"r\":" + records() + "}");
  EXPECT_EQ(json_of(R"({"r":"[not JSON at all, though it is most of the object]"})"),
            R"({"r":"[not JSON at all, though it is most of the object]"})");
}

TEST(ReadData, LeavesTextAlone) {
  const std::string paragraph = repeated("This paragraph explains the matter at some length. ", 12) + "\n\n";
  for (const std::string& text : std::vector<std::string>{
           "",
           " \n",
           "42",
           "\"hello\"",
           "null",
           "[",
           "{\"a\":one}",
           "[\n{\"id\":1},\n{\"id\":2}",
           "{\"id\":1}\nstray\n{\"id\":2}\n{\"id\":3}\n",
           "const items = " + records() + ";",
           "export default " + records(),
           "load(\n" + records() + "\n)",
           "As the study says. [1]",
           fmt::format("# Guide\n\n{}```json\n{}\n```\n", paragraph, records()),
           fmt::format("# Guide\n\n{}| a | b |\n|---|---|\n| 1 | 2 |\n", paragraph),
           "```json\n{\"a\":1}\n```\nand\n```json\n{\"a\":2}\n```",
           "```python\n" + records() + "\n```",
           "Well, it rained.\nThen, it stopped.\nLater, we left.\n",
           "Dear Ann, hello\nAs ever, we wait\nYours, Bo\n",
           repeated("2024-01-05 12:00:01,123 INFO started\n2024-01-05 12:00:02,456 WARN slow\n", 3),
           "[2024-01-05] started [ok]\n[2024-01-06] stopped [ok]",
           "INFO,api,started\nINFO,db,ready\nWARN,db,slow\nINFO,api,done\n",
           "INFO: started\nWARN: slow\nINFO: done\n",
           "12:00:01 | INFO | started\n12:00:02 | WARN | slow\n12:00:03 | INFO | done\n",
           "add(a, 1);\nadd(b, 2);\nadd(c, 3);\n",
           "int table[] = {\n  A,B,\n  1,2,\n  3,4,\n};\n",
           "import os, sys\nimport re, io\nimport a, b\n",
           "\tmov\tax\n\tadd\tbx\n\tsub\tcx\n",
           "     1\tfirst line\n     2\tsecond line\n     3\tthird line\n",
           "1,Ann,3.5\n2,Bo,4.5\n3,Cy,5.5\n",
           "# TYPE up gauge\nup{j=\"a\",z=\"x\"} 1\nup{j=\"b\",z=\"y\"} 0\nup{j=\"c\",z=\"y\"} 0\n",
           "[server]\nports = [1, 2]\nhosts = [3, 4]\n[client]\nports = [5, 6]\n",
           "[[item]]\nname = \"a\"\n[[item]]\nname = \"b\"\n",
           "[main]\nname: a\nport: 1\n",
           "- banner:\n  - link \"Home\" [ref=e1]:\n    - /url: /\n- main:\n  - text: hi\n",
           "```yaml\n- generic [ref=e1]:\n  - text: hi\n  - button \"Go\" [ref=e2]\n```",
           "Steps:\n- mix\n- bake\nNotes:\n- serve warm\n",
           "---\ntitle: Post\ndraft: true\n---\nThe body of the post.\n",
           "Subject: Lunch\nFrom: Ann\n",
       }) {
    EXPECT_EQ(json_of(text), "text") << text;
  }
}

std::optional<Data> blocks(const std::vector<std::string>& texts) {
  std::vector<std::shared_ptr<const std::string>> shared;
  shared.reserve(texts.size());
  for (const std::string& text : texts) {
    shared.push_back(std::make_shared<const std::string>(text));
  }
  return read_blocks(shared);
}

TEST(ReadBlocks, JoinsOneRecordFromEach) {
  const auto data = blocks({"Found 2:", R"({"id":1,"price":2.50})", " {\"id\":2,\"price\":3}\n", "End"});
  EXPECT_EQ(data->document.root().raw(), records());
  EXPECT_EQ(data->before, "Found 2:");
  EXPECT_EQ(data->after, "End");
}

TEST(ReadBlocks, RefusesAnythingElse) {
  EXPECT_FALSE(blocks({"{}"}));
  EXPECT_FALSE(blocks({"{}", "{}", "words", "{}"}));
  EXPECT_FALSE(blocks({"{}", "{},{}"}));
  EXPECT_FALSE(blocks({"{}", "{no}"}));
}

}  // namespace
}  // namespace weir::results::formats
