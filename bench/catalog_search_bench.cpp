// Building and searching an index of 3,000 tools, whose small vocabulary makes every posting list long.
#include <random>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "weir/base/text.hpp"
#include "weir/catalog/search/select.hpp"
#include "weir/json/build.hpp"

namespace weir::search {
namespace {

constexpr int tool_count = 3000;

class Writer {
public:
  /// One word in eight is invented, as a product's own terms are.
  std::string words(int count, char separator = ' ') {
    static const auto common = split(
        "get list create update delete search send read issue file page user message invoice cluster table "
        "row "
        "branch comment event calendar order image report the of a in for by with name status owner date "
        "repository project database query 查询 文件 用户 消息 订单 创建",
        ' ');
    std::string text;
    for (int i = 0; i < count; ++i) {
      text += random_() % 8 == 0 ? invented() : std::string(common[random_() % common.size()]);
      text += separator;
    }
    return text;
  }

private:
  std::string invented() {
    std::minstd_rand letters(random_() % 10'000);
    letters.discard(2);
    std::string word(7, 'a');
    for (char& c : word) {
      c = static_cast<char>('a' + (letters() % 26));
    }
    return word;
  }

  std::mt19937 random_{1};
};

const std::vector<Entry>& entries() {
  static const json::Document tools = [] {
    Writer writer;
    json::Array array;
    for (int i = 0; i < tool_count; ++i) {
      json::Object properties;
      for (int parameter = 0; parameter < 5; ++parameter) {
        properties.set(writer.words(2, '_'), json::Object().set("description", writer.words(10)));
      }
      array.add(json::Object()
                    .set("name", writer.words(3, '_'))
                    .set("description", writer.words(10) + ". " + writer.words(30))
                    .set("inputSchema", json::Object().set("properties", properties)));
    }
    return array.document();
  }();
  static const auto all = [] {
    std::vector<Entry> list;
    for (const json::Value tool : tools.root()) {
      list.push_back({tool["name"].string(), "server" + std::to_string(list.size() / 30), tool});
    }
    return list;
  }();
  return all;
}

const Index& built_index() {
  static const Index index(entries());
  return index;
}

void build(benchmark::State& state) {
  const auto& tools = entries();
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(Index(tools));
  }
}
BENCHMARK(build)->Unit(benchmark::kMillisecond);

void find(benchmark::State& state, const char* query) {
  const Index& index = built_index();
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(index.search(query, 20));
  }
}
BENCHMARK_CAPTURE(find, keywords, "list issue comments")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(find, typos, "serach calender evnets")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(find, chinese, "帮我查询这个用户的订单并创建消息")->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(find, sentence,
                  "Could you read ./q3/report.pdf, look up each customer's unpaid bills in the database, and "
                  "send the project owner a message with a table of their status by date?")
    ->Unit(benchmark::kMicrosecond);

void select_steps(benchmark::State& state) {
  const Index& index = built_index();
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(
        select_tools(index, "List the open issues, comment on the oldest, then send me a report.", {}));
  }
}
BENCHMARK(select_steps)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace weir::search

BENCHMARK_MAIN();
