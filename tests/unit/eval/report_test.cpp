#include "weir/eval/report.hpp"

#include <gtest/gtest.h>

#include "unit/eval/sample.hpp"
#include "weir/base/text.hpp"
#include "weir/tokens/counter.hpp"

namespace weir::eval {
namespace {

Report with_misses(std::size_t raw_misses, std::size_t weir_misses, const std::string& wrong = "delete_jar") {
  const std::vector cases(100, cases_of(R"({"request":"jars","tools":["list_jars"]})")->front());
  const Listing raw = raw_listing();
  const Listing lean = listing_in(catalog::Mode::lean);
  const auto play = [&](const Listing& listing, std::size_t misses) {
    Trial trial(listing, cases);
    for (std::size_t i = 0; i < cases.size(); ++i) {
      trial.attempts[i].take_turn(std::vector{call(i < misses ? wrong : "list_jars", "{}")});
    }
    return trial;
  };
  return compare(play(raw, raw_misses), play(lean, weir_misses), 2);
}

TEST(Report, FailsOnlyPastTheAllowedDrop) {
  EXPECT_TRUE(with_misses(5, 0).passed);
  EXPECT_TRUE(with_misses(5, 7).passed);
  const Report failed = with_misses(5, 8);
  EXPECT_FALSE(failed.passed);
  EXPECT_TRUE(failed.text.ends_with("Failed: accuracy changes by -3.0 points, and may drop by 2.\n"));
}

TEST(Report, CountsWhatTheModelReads) {
  const auto json = json::Document::of(with_misses(1, 0).json);
  EXPECT_EQ(json["raw"]["right"].integer(), 99);
  EXPECT_EQ(json["raw"]["tokens_per_case"].integer(), raw_listing().tokens() + tokens::count("jars"));
}

TEST(Report, KeepsAModelsTextOffTheTerminal) {
  EXPECT_FALSE(contains(with_misses(1, 0, "\x1b[2J").text, "\x1b"));
}

TEST(Report, MeasuresRecallWithoutAModel) {
  const auto cases = cases_of(R"({"request":"erase the jar","tools":["delete_jar"]}
{"request":"erase the jar","tools":["get_jar"]}
{"request":"xylophone","tools":["get_jar"]}
{"request":"Hello","tools":[]})");
  const catalog::Catalog catalog = sample_catalog(catalog::Mode::search);
  const auto json = json::Document::of(measure_recall(raw_listing(), raw_listing(), catalog, *cases).json);
  EXPECT_EQ(json["cases"].integer(), 3);
  EXPECT_EQ(json["first"].integer(), 1);
  EXPECT_EQ(json["in_first_five"].integer(), 2);
  EXPECT_EQ(json["missed_lines"].raw(), "[3]");
}

}  // namespace
}  // namespace weir::eval
