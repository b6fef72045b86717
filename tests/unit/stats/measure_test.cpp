#include "weir/stats/measure.hpp"

#include <random>

#include <gtest/gtest.h>

#include "weir/json/build.hpp"
#include "weir/stats/shown.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::stats {
namespace {

json::Object text_block(std::string_view text) {
  return json::Object().add("type", "text").add("text", text);
}

Body result(const json::Array& blocks, json::Item structured = json::Value()) {
  return {json::Object().add("content", blocks).add("structuredContent", std::move(structured)).document()};
}

TEST(Measure, CountsTextWithoutItsEscapesOrImages) {
  const std::string text = "a \"quoted\"\nline \\ 汉字";
  const auto image = json::Object().add("type", "image").add("data", std::string(5000, 'A'));
  EXPECT_EQ(tokens_of(result(json::Array().add(text_block(text)).add(image))), tokens::count(text));
  EXPECT_EQ(tokens_of(result({})), 0U);
  EXPECT_EQ(tokens_of(Body{json::Document::of(R"({"code":1,"message":"no such thing"})"), true}), 3U);
}

TEST(Measure, CountsTheLargerOfTwoHalves) {
  const std::string data = R"({"rows":[1,2,3],"name":"some rows"})";
  EXPECT_EQ(tokens_of(result(json::Array().add(text_block(data)), json::Object().add("rows", 3))),
            tokens::count(data));
  EXPECT_EQ(tokens_of(result(json::Array().add(text_block(data)), json::Object().add("content", data))),
            tokens::count(json::Object().add("content", data).text()));
  EXPECT_EQ(tokens_of(result(json::Array().add(text_block("3 rows")), json::Raw{data})), tokens::count(data));
}

TEST(Measure, EstimatesAHugeResultClosely) {
  std::mt19937 random(7);
  std::string text;
  json::Array blocks;
  std::size_t in_blocks = 0;
  while (text.size() < 2 * most_counted_bytes) {
    // The second half is of another kind, which a sample of the beginning would miss.
    const std::string line =
        text.size() < most_counted_bytes
            ? fmt::format("{{\"id\":{},\"path\":\"C:\\\\a\\\\b\"}}\n", random())
            : fmt::format("第{}行的内容很普通，and so are these words\x01\n", random() % 100);
    text += line;
    blocks.add(text_block(line));
    in_blocks += tokens::count(line);
  }
  const auto ratio = [](std::size_t a, std::size_t b) {
    return static_cast<double>(a) / static_cast<double>(b);
  };
  EXPECT_NEAR(ratio(tokens_of(result(json::Array().add(text_block(text)))), tokens::count(text)), 1, 0.02);
  EXPECT_NEAR(ratio(tokens_of(result(blocks)), in_blocks), 1, 0.02);
}

TEST(Measure, ChargesAMergedToolToItsServer) {
  json::Array tools;
  for (const char* name : {"get_note", "list_notes", "search_notes"}) {
    tools.add(
        json::Object()
            .add("name", name)
            .add("inputSchema", json::Raw{R"({"type":"object","properties":{"book":{"type":"string"}}})"}));
  }
  const catalog::Catalog catalog({{"a", tools.document()}, {"b", tools.document()}},
                                 {.mode = catalog::Mode::merged});
  ASSERT_NE(catalog.list().find("\"action\""), std::string::npos);
  const auto totals = tokens_of(Listing{.catalog = catalog});
  EXPECT_GT(totals.at("a").listed, 0U);
  EXPECT_EQ(totals.at("a").listed, totals.at("b").listed);
}

}  // namespace
}  // namespace weir::stats
